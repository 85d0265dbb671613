// The VS Code extension: it starts `acc lsp`, and opens the player.

import { type ChildProcess, spawn } from "node:child_process";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;
let log: vscode.OutputChannel;

/** The player of each project, by its folder. */
const players = new Map<string, ChildProcess>();

function program(): string {
    return vscode.workspace.getConfiguration("acc").get("path", "acc");
}

async function offerSetting(error: unknown): Promise<void> {
    const message = `Cannot start '${program()}'. Install acc, or say where it is. (${String(error)})`;
    if (await vscode.window.showErrorMessage(message, "Set the Path")) {
        await vscode.commands.executeCommand("workbench.action.openSettings", "acc.path");
    }
}

/** The folder of the project whose build reads the document. */
async function projectOf(document: vscode.TextDocument): Promise<string | undefined> {
    if (!client?.isRunning()) {
        return undefined;
    }
    const project = await client.sendRequest<{ folder: string } | null>("acc/project", {
        textDocument: { uri: client.code2ProtocolConverter.asUri(document.uri) },
    });
    return project?.folder;
}

/** A script may have any name, so plain text becomes one if a project includes it. */
async function claimIncluded(documents: readonly vscode.TextDocument[]): Promise<void> {
    for (const document of documents) {
        if (document.languageId === "plaintext" && (await projectOf(document))) {
            await vscode.languages.setTextDocumentLanguage(document, "acc");
        }
    }
}

async function stopServer(): Promise<void> {
    const stopping = client;
    client = undefined;
    if (stopping?.isRunning()) {
        await stopping.dispose();
    }
}

async function startServer(): Promise<void> {
    await stopServer();
    if (!vscode.workspace.isTrusted) {
        return;
    }
    client = new LanguageClient(
        "acc",
        { command: program(), args: ["lsp"] },
        {
            documentSelector: ["acc", "acc-list"].flatMap((language) => [
                { language, scheme: "file" },
                { language, scheme: "untitled" },
            ]),
            initializationOptions: { pictures: true },
            outputChannel: log,
        },
    );
    try {
        await client.start();
    } catch (error) {
        void offerSetting(error);
    }
    await claimIncluded(vscode.workspace.textDocuments);
}

async function eventAtCursor(editor: vscode.TextEditor): Promise<string | undefined> {
    const symbols = await vscode.commands.executeCommand<vscode.DocumentSymbol[] | undefined>(
        "vscode.executeDocumentSymbolProvider",
        editor.document.uri,
    );
    return symbols?.find(
        ({ kind, range }) =>
            kind === vscode.SymbolKind.Event && range.contains(editor.selection.active),
    )?.name;
}

function startPlayer(folder: string, event: string | undefined): void {
    players.get(folder)?.kill();
    const player = spawn(program(), ["play", folder, ...(event ? ["--event", event] : [])], {
        stdio: ["ignore", "ignore", "pipe"],
    });
    players.set(folder, player);
    player.stderr.setEncoding("utf8").on("data", (text: string) => {
        log.append(text);
    });
    player.on("error", (error) => void offerSetting(error));
    player.on("exit", (status) => {
        if (status && !player.killed) {
            log.show(true);
        }
    });
}

async function play(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    // The player shows what is on the disk.
    for (const document of vscode.workspace.textDocuments) {
        if (document.isDirty && !document.isUntitled && document.languageId.startsWith("acc")) {
            await document.save();
        }
    }
    const folder = editor && (await projectOf(editor.document));
    if (folder) {
        startPlayer(folder, await eventAtCursor(editor));
    } else if (client?.isRunning()) {
        void vscode.window.showErrorMessage("Open a script or a list of the project to play.");
    } else {
        void vscode.window.showErrorMessage("acc is not running: check acc.path, and trust the folder.");
    }
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
    log = vscode.window.createOutputChannel("acc");
    context.subscriptions.push(
        log,
        vscode.commands.registerCommand("acc.play", play),
        vscode.commands.registerCommand("acc.restart", startServer),
        vscode.workspace.onDidGrantWorkspaceTrust(startServer),
        vscode.workspace.onDidOpenTextDocument((document) => claimIncluded([document])),
        vscode.workspace.onDidSaveTextDocument(() => claimIncluded(vscode.workspace.textDocuments)),
        vscode.workspace.onDidChangeConfiguration(
            (change) => change.affectsConfiguration("acc.path") && startServer(),
        ),
    );
    await startServer();
}

export async function deactivate(): Promise<void> {
    for (const player of players.values()) {
        player.kill();
    }
    await stopServer();
}
