/* The scanner of sprites.txt. */
%top{
#include "config.h"
}
%{
#include "grammar/list_parser.h"

#include <stdlib.h>

#define YYSTYPE LIST_STYPE
#define YY_FATAL_ERROR(message) memory_exhausted()

#define TOKEN(token, kind)                               \
    if (!list_take_value(yyextra, kind, yytext, yyleng)) \
        return TOKEN_LIST_error;                         \
    *yylval = yyextra->last;                             \
    return token

#pragma GCC diagnostic ignored "-Wunused-function"
%}

%option reentrant bison-bridge prefix="list_" outfile="lex.yy.c" extra-type="ListReader *"
%option 8bit case-insensitive never-interactive nodefault nounistd noinput nounput noyywrap warn

BLANK   [ \t\f\v,]
LETTER  [^ \t\f\v,\n"#/]
TEXT    ("/"?{LETTER})+
COMMENT "#"|"//"

%%

{BLANK}+                            ;
{COMMENT}[^\n]*                     ;
\n                                  { TOKEN(TOKEN_END_OF_LINE, LIST_NOTHING); }

"font"                              { TOKEN(TOKEN_FONT, LIST_WORD); }
"pack"                              { TOKEN(TOKEN_PACK, LIST_WORD); }
[-+]?[0-9]+|[-+]?[0-9]*"."[0-9]+    { TOKEN(TOKEN_NUMBER, LIST_NUMBER); }
[^ \t\f\v,\n"#/.\\*?]+              { TOKEN(TOKEN_WORD, LIST_WORD); }

{TEXT}|"/"                          { TOKEN(TOKEN_PATH, LIST_PATH); }

    /* A folder's last slash is its own, unless it opens a comment. */
{TEXT}"/"/[^/]                      { TOKEN(TOKEN_PATH, LIST_PATH); }

    /* In art//hit#2.png nobody means a comment. */
{TEXT}({COMMENT}{TEXT})+".png"      { TOKEN(TOKEN_PATH, LIST_PATH); }

    /* The second is for "art\icons\", whose last backslash escapes nothing. */
\"([^"\\\n]|\\.)*\"                 |
\"[^"\n]*\"                         { TOKEN(TOKEN_STRING, LIST_STRING); }

\"                                  {
    report(yyextra->diagnostics, yyextra->source->start + (Place)(yytext - yyextra->source->text),
           "this quote is not closed on its line");
    return TOKEN_LIST_error;
}

%%

void list_read_sprites(Source *source, Diagnostics *diagnostics, LineVisitor *visit,
                       void *context) {
    ListReader reader = {
        .source = source, .diagnostics = diagnostics, .visit = visit, .context = context};
    yyscan_t scanner = NULL;
    if (list_lex_init_extra(&reader, &scanner) != 0)
        memory_exhausted();
    YY_BUFFER_STATE buffer = list__scan_buffer(source->text, source->size + 2, scanner);
    list_parse(scanner, &reader);
    /* Leaving the buffer puts back the character that the scanner had replaced with a NUL. */
    list__scan_string("", scanner);
    list__delete_buffer(buffer, scanner);
    list_lex_destroy(scanner);
}
