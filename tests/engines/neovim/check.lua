-- Edits the project of editors.py through Neovim's own commands, as a user would.

local PATIENCE = 30000 -- milliseconds

local function await(what, is_done)
    assert(vim.wait(PATIENCE, is_done, 10), "waited in vain for " .. what)
end

local function line_of(buffer, number)
    return vim.api.nvim_buf_get_lines(buffer, number - 1, number, true)[1]
end

local function await_line(buffer, number, text)
    vim.wait(PATIENCE, function() return line_of(buffer, number) == text end, 10)
    assert(line_of(buffer, number) == text, "expected " .. text .. ", not " .. line_of(buffer, number))
end

local function move_to(number, word)
    vim.api.nvim_win_set_cursor(0, { number, assert(line_of(0, number):find(word, 1, true)) - 1 })
end

local function gets_a_diagnostic_and_its_fix(script)
    await("a diagnostic", function() return #vim.diagnostic.get(script) > 0 end)
    local found = vim.diagnostic.get(script)
    assert(#found == 1, vim.inspect(found))
    assert(line_of(script, found[1].lnum + 1):sub(found[1].col + 1, found[1].end_col) == "scael")
    move_to(6, "scael")
    vim.ui.select = function(items, _, choose) choose(items[1], 1) end
    vim.lsp.buf.code_action()
    await_line(script, 6, '  draw  slime 0 length("한😀") scale=2')
    await("no diagnostics", function() return #vim.diagnostic.get(script) == 0 end)
end

-- Completion needs the insert mode, which lasts only while keys are being read. So the keys that
-- leave it are typed once the line is complete, or the time is up.
local function completes(script)
    local typed = '    move length("😀한") 표'
    local wanted = typed .. "시"
    vim.api.nvim_win_set_cursor(0, { 6, 0 })
    local timer, waited = vim.loop.new_timer(), 0
    timer:start(10, 10, vim.schedule_wrap(function()
        waited = waited + 10
        if not timer:is_closing() and (vim.api.nvim_get_current_line() == wanted or waited > PATIENCE) then
            timer:close()
            vim.api.nvim_input("<Esc>")
        end
    end))
    vim.bo.autoindent, vim.bo.indentexpr = false, ""
    vim.api.nvim_feedkeys("o" .. typed .. "\24\15", "ntx!", true) -- CTRL-X CTRL-O
    await_line(script, 7, wanted)
end

local function goes_to_the_definition(script, included)
    vim.api.nvim_set_current_buf(included)
    move_to(2, "금색")
    vim.lsp.buf.definition()
    await("the jump", function() return vim.api.nvim_get_current_buf() == script end)
    assert(vim.deep_equal(vim.api.nvim_win_get_cursor(0), { 2, #"const " }))
end

local function renames_across_files(script, included)
    move_to(5, "금색")
    vim.lsp.buf.rename("황금빛")
    await_line(script, 5, '    var 표시 = length("😀한") + length("😀")*2, 색 = 황금빛')
    await_line(included, 2, '    over length("😀😀") { draw 그림 0 0 황금빛 }')
    move_to(4, "slime")
    vim.lsp.buf.rename("슬라임")
    await_line(script, 4, "    반짝 슬라임")
end

local function formats(script)
    local format = vim.lsp.buf.format or vim.lsp.buf.formatting
    format()
    await_line(script, 5, '    var 표시 = length("😀한") + length("😀") * 2, 색 = 황금빛')
    await_line(script, 6, '    draw 슬라임 0 length("한😀") scale=2')
    -- The rename has opened the list, whose columns are now out of line.
    vim.cmd("buffer sprites.txt")
    assert(vim.bo.filetype == "acc-list")
    assert(line_of(0, 4):find("^슬라임   art/slime.png"))
    format()
    await_line(0, 4, "슬라임  art/slime.png   pivot center bottom")
end

-- The includes go round, and one is in the wrong case.
local function knows_scripts_in_subfolders()
    vim.fn.mkdir("nested/fx", "p")
    vim.fn.writefile({ 'include "FX\\fire.txt"' }, "nested/obj.txt")
    vim.fn.writefile({ 'include "common.txt"' }, "nested/fx/fire.txt")
    vim.fn.writefile({ 'include "../fx/fire.txt"' }, "nested/fx/common.txt")
    vim.fn.writefile({ "notes" }, "nested/common.txt")
    vim.cmd("edit nested/fx/common.txt")
    assert(vim.bo.filetype == "acc", "a file that a subfolder's script includes is not a script")
    vim.cmd("edit nested/common.txt")
    assert(vim.bo.filetype == "text", "a namesake of an included file is a script")
    vim.fn.delete("nested", "rf")
end

local function indents()
    local wanted = { "on A { // {", '    text f "{{" 0 0', "    if 1 {", "        end", "    } else {",
        "        x = max(1,", "            2)", "    }", "}" }
    vim.cmd("enew | setlocal buftype=nofile | runtime indent/acc.vim")
    vim.cmd("normal i" .. table.concat(vim.tbl_map(vim.trim, wanted), "\r"))
    local typed = vim.api.nvim_buf_get_lines(0, 0, -1, true)
    assert(vim.deep_equal(typed, wanted), vim.inspect(typed))
end

local function check()
    vim.cmd("edit 효과.txt")
    assert(vim.bo.filetype == "acc", "an included file is not known as a script")
    local included = vim.api.nvim_get_current_buf()
    vim.cmd("edit obj.txt")
    local script = vim.api.nvim_get_current_buf()
    gets_a_diagnostic_and_its_fix(script)
    completes(script)
    goes_to_the_definition(script, included)
    renames_across_files(script, included)
    formats(script)
    vim.cmd("silent wall")
    knows_scripts_in_subfolders()
    indents()
    io.stdout:write("all steps passed\n")
end

vim.schedule(function()
    local passed, problem = xpcall(check, debug.traceback)
    io.stderr:write(passed and "" or problem .. "\n")
    vim.cmd(passed and "qall" or "cquit")
end)
