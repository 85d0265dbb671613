/* The tokens of a draw script.
 *
 * A word is a keyword only at the start of a statement, and only if no `:` or `=` follows it, so
 * every word is free to be a label or a name. Most patterns take the blanks after them along,
 * which halves the number of matches. */

%top{
#include "grammar/script_parser.h"
}

%option reentrant bison-bridge prefix="script_yy" outfile="lex.yy.c"
%option fast 8bit never-interactive nodefault warn
%option noyywrap noinput nounput noyyalloc noyyrealloc noyyfree

%{
#define YYSTYPE SCRIPT_YYSTYPE
#define YY_DECL int script_yylex(YYSTYPE *yylval_param, yyscan_t yyscanner, Scan *scan)
#define YY_USER_ACTION scan->token = yytext, scan->token_length = (size_t)yyleng;
#define YY_FATAL_ERROR(message) ((void)yy_fatal_error, memory_exhausted())

#define VALUE(token, value) return yylval->expression = (value), (token)
/* Most operands are a lone literal or name. Those that directly follow an instruction's word go
 * straight into it, which halves the parser's steps. yy_hold_char is the character after a token. */
#define OPERAND(token, value)                                                \
    if (!instruction || yyg->yy_hold_char == '.' || yyg->yy_hold_char == '=') \
        VALUE(token, value);                                                 \
    instruction_add(instruction, value)
#define PLACED(token) return yylval->place = scan_place(scan), (token)
#define GIVE_BACK(kept) yyless(kept); scan->token_length = (kept)
#define REFUSE(message) return scan_error(scan, scan_place(scan), message), TOKEN_INVALID
#define OPEN(stack, count) if (!scan_open(scan, scan->stack, &scan->count)) return TOKEN_END
%}

/* INITIAL is the start of a statement, and REST the rest of it. */
%s REST HOLE PATH
%x STRING

_       [ \t\f\v]*
name    [A-Za-z_\x80-\xff][A-Za-z0-9_\x80-\xff]*
digits  [0-9]+
power   [eE][-+]?{digits}

%%

%{
Statement *instruction = scan->instruction;
scan->instruction = NULL;
%}

[ \t\f\v]+          ;
("//"|"#")[^\n]*    ;
"/*"[^\n]*          REFUSE("a comment starts with // or #, and runs to the end of its line");

<STRING,HOLE>\n     { GIVE_BACK(0); BEGIN(REST);
                      scan_error(scan, scan->quote, "this text has no closing quote");
                      return TOKEN_INVALID; }
<INITIAL,REST,PATH>{
\n[ \t\n]*          { scan_line_ends(scan); BEGIN(INITIAL); return TOKEN_NEWLINE; }
\n[ \t\n]*"{"       |
"{"                 { scan_line_ends(scan); scan->token += yyleng - 1; scan->token_length = 1;
                      OPEN(open_braces, brace_count); BEGIN(INITIAL); return '{'; }
"}"                 { if (scan->brace_count == 0) REFUSE("this '}' closes no block");
                      scan->brace_count--; BEGIN(INITIAL); return '}'; }
}

<INITIAL>{
{name}{_}":"        { yylval->statement = scan_statement(scan, STATEMENT_LABEL); return TOKEN_LABEL; }
{name}{_}"="        { yylval->statement = scan_statement(scan, STATEMENT_ASSIGNMENT);
                      BEGIN(REST); return TOKEN_TARGET; }
{name}{_}           { int token = scan_word(scan, &yylval->statement);
                      BEGIN(token == TOKEN_INCLUDE ? PATH : token == TOKEN_ELSE ? INITIAL : REST);
                      return token; }
}

{name}{_}           OPERAND(TOKEN_NAME, scan_name(scan, EXPRESSION_NAME));
<REST,HOLE>{name}"(" { OPEN(open_parentheses, parenthesis_count);
                      VALUE(TOKEN_CALL, scan_name(scan, EXPRESSION_CALL)); }

<REST>"-"{digits}{_}                        { if (!scan_is_operand(scan)) { GIVE_BACK(1); PLACED('-'); }
                                              OPERAND(TOKEN_LITERAL, scan_integer(scan)); }
<REST>"-"{digits}[.A-Za-z_]                 { GIVE_BACK(1); PLACED('-'); }
{digits}{_}                                 OPERAND(TOKEN_LITERAL, scan_integer(scan));
0[xX][0-9A-Fa-f]+{_}                        OPERAND(TOKEN_LITERAL, scan_hex(scan));
({digits}?"."{digits}{power}?|{digits}{power}){_} OPERAND(TOKEN_LITERAL, scan_real(scan));
{digits}"."/[^.0-9A-Za-z_]                  VALUE(TOKEN_LITERAL, scan_real(scan));
"."?[0-9]("."?[0-9A-Za-z_])*                VALUE(TOKEN_LITERAL, scan_bad_number(scan));

<PATH>\"[^"\n]*\"   VALUE(TOKEN_TEXT, scan_path(scan));
<REST,PATH>\"       { scan->quote = scan_place(scan); BEGIN(STRING); PLACED('"'); }
<STRING>{
([^"\\{}\n]|\\[^\n]|"{{"|"}}")+ VALUE(TOKEN_TEXT, scan_text(scan));
\"                  { BEGIN(REST); PLACED('"'); }
"{"                 { scan->open_choices = 0; BEGIN(HOLE); return TOKEN_HOLE; }
"}"                 REFUSE("in text, write }} for a plain }");
\\                  ;
}
<HOLE>{
"?"{_}              { scan->open_choices++; PLACED('?'); }
":"{_}              { scan->open_choices -= scan->open_choices > 0; PLACED(':'); }
(":"[^:}"\n]*)?"}"  { if (*yytext == ':' && scan->open_choices > 0) {
                          scan->open_choices--; GIVE_BACK(1); PLACED(':');
                      }
                      BEGIN(STRING); VALUE(TOKEN_FORMAT, scan_format(scan)); }
\"                  { BEGIN(REST); REFUSE("a { in this text is not closed; write {{ for a plain {"); }
}

"("                 { OPEN(open_parentheses, parenthesis_count); return '('; }
")"{_}              { scan->parenthesis_count -= scan->parenthesis_count > 0; return ')'; }
".."                PLACED(TOKEN_DOTS);
"<="                PLACED(TOKEN_AT_MOST);
">="                PLACED(TOKEN_AT_LEAST);
"=="                PLACED(TOKEN_EQUAL);
"!="                PLACED(TOKEN_UNEQUAL);
"&&"                PLACED(TOKEN_AND);
"||"                PLACED(TOKEN_OR);
[-+*/%<>!?:,=]{_}   PLACED(*yytext);
.                   { scan_bad_character(scan, yytext); return TOKEN_INVALID; }

<<EOF>>             { /* Close what is open, so that the statements in it are still checked. */
                      if (scan->owes_newline) { scan->owes_newline = false; return TOKEN_NEWLINE; }
                      if (scan->brace_count == 0) return TOKEN_END;
                      scan_unclosed_block(scan); return '}'; }

%%

void *yyalloc(yy_size_t size, yyscan_t scanner) {
    return yyrealloc(NULL, size, scanner);
}

void *yyrealloc(void *block, yy_size_t size, yyscan_t scanner) {
    (void)scanner;
    return memory_resize(block, size, 1);
}

void yyfree(void *block, yyscan_t scanner) {
    (void)scanner;
    free(block);
}

bool script_parse(ScriptReader *reader, Source *source, uint32_t file) {
    Scan scan = {.reader = reader, .source = source, .file = file, .token = source->text, .line = 1};
    arena_take(reader->trees, 0); /* so that dropping a statement does not free a chunk */
    scan.kept = *reader->trees;
    yylex_init(&scan.scanner);
    YY_BUFFER_STATE buffer = yy_scan_buffer(source->text, source->size + 2, scan.scanner);
    bool finished = script_yyparse(scan.scanner, &scan) == 0 && !scan.stopped;

    /* flex ends each token with a NUL. Leaving the buffer makes it put the character back. */
    yy_scan_string("", scan.scanner);
    yy_delete_buffer(buffer, scan.scanner);
    yylex_destroy(scan.scanner);
    free(scan.declared.items);
    return finished;
}
