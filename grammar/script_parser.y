/* The grammar of a draw script. It knows the shape of statements, but no instruction by name. */

%require "3.6"
%expect 0
%define api.pure full
%define api.prefix {script_yy}
%define api.token.prefix {TOKEN_}
%define parse.error custom
%param {void *scanner} {Scan *scan}

%code requires {
#include "grammar/script_scan.h"
}

%code {
int script_yylex(SCRIPT_YYSTYPE *value, void *scanner, Scan *scan);
static void yyerror(void *scanner, Scan *scan, const char *message);

/* Room for blocks and parentheses up to their limit. It also bounds the compiler's recursion. */
#define YYMAXDEPTH (16 * NESTING_LIMIT)

#define JOIN(left, operation, place, right) \
    expression_join(scan, left, OPERATOR_##operation, place, right)
}

%union {
    uintptr_t place;
    Expression *expression;
    Statement *statement;
}

%token END 0
%token NEWLINE HOLE INVALID
%token <statement> LABEL TARGET WORD MIRROR DECLARE INCLUDE MACRO ON COUNTED ENDLESS IF ELSE
%token <expression> NAME CALL LITERAL TEXT FORMAT
%token <place> '"'

%type <statement> statement block instruction
%type <statement> body branches
%type <expression> operand range term signed atom group expression setting piece
%type <expression> optional_name arguments some_arguments settings names pieces

%right <place> '?' ':'
%left <place> OR
%left <place> AND
%left <place> EQUAL UNEQUAL
%left <place> '<' AT_MOST '>' AT_LEAST
%nonassoc <place> DOTS
%left <place> '+' '-'
%left <place> '*' '/' '%'
%precedence <place> '!'

%%

script:
    %empty
  | script NEWLINE
  | script LABEL                    { if (!scan_deliver(scan, $2)) YYABORT; }
  | script statement NEWLINE        { yyerrok; if (!scan_deliver(scan, $2)) YYABORT; }
  ;

block:
    '{' body '}'                    { $$ = statements_close($2); }
  | '{' body statement '}'          { $$ = statements_close(statements_add($2, $3)); }
  ;

body:
    %empty                          { $$ = NULL; }
  | body NEWLINE                    { $$ = $1; yyerrok; }
  | body LABEL                      { $$ = statements_add($1, $2); }
  | body statement NEWLINE          { $$ = statements_add($1, $2); yyerrok; }
  ;

statement:
    WORD                            { $$ = instruction_close($1); }
  | instruction                     { $$ = instruction_close($1); }
  | MIRROR expression               { $$ = statement_with($1, $2, NULL); }
  | TARGET expression               { $$ = statement_with($1, $2, NULL); }
  | DECLARE settings                { $$ = statement_with($1, expressions_close($2), NULL); }
  | INCLUDE TEXT                    { $$ = statement_with($1, $2, NULL); }
  | MACRO names block               { $$ = statement_with($1, expressions_close($2), $3); }
  | ON NAME block                   { $$ = statement_with($1, $2, $3); }
  | COUNTED expression optional_name block { $2->next = $3; $$ = statement_with($1, $2, $4); }
  | ENDLESS block                   { $$ = statement_with($1, NULL, $2); }
  | branches                        { $$ = statement_if(scan, statements_close($1)); }
  | branches ELSE block             { $1 = statements_add($1, statement_with($2, NULL, $3));
                                      $$ = statement_if(scan, statements_close($1)); }
  | error                           { $$ = statement_broken(scan, NULL); }
  | error block                     { $$ = statement_broken(scan, $2); }
  ;

branches:
    IF expression block             { $$ = statements_add(NULL, statement_with($1, $2, $3)); }
  | branches ELSE IF expression block { $$ = statements_add($1, statement_with($3, $4, $5)); }
  ;

optional_name:
    %empty                          { $$ = NULL; }
  | NAME
  ;

names:
    NAME                            { $$ = expressions_add(NULL, $1); }
  | names NAME                      { $$ = expressions_add($1, $2); }
  | names ',' NAME                  { $$ = expressions_add($1, $3); }
  ;

settings:
    setting                         { $$ = expressions_add(NULL, $1); }
  | settings ',' setting            { $$ = expressions_add($1, $3); }
  ;

setting:
    NAME                            { $$ = expression_with($1, EXPRESSION_SETTING, NULL); }
  | NAME '=' expression             { $$ = expression_with($1, EXPRESSION_SETTING, $3); }
  ;

/* Spaces separate operands, so an operand holds operators only within parentheses. A WORD may hold
 * its first operands already: see OPERAND in the scanner. */
instruction:
    WORD operand                    { $$ = $1; instruction_add($1, $2); }
  | WORD ','
  | instruction operand             { $$ = $1; instruction_add($1, $2); }
  | instruction ','
  ;

operand:
    term
  | range
  | NAME '=' term                   { $$ = expression_with($1, EXPRESSION_SETTING, $3); }
  | NAME '=' range                  { $$ = expression_with($1, EXPRESSION_SETTING, $3); }
  | '"' pieces '"'                  { $$ = expression_new(scan, EXPRESSION_STRING, $1, expressions_close($2)); }
  ;

range:
    term DOTS term                  { $$ = expression_of(scan, EXPRESSION_RANGE, $2, $1, $3, NULL); }
  ;

term:
    atom
  | signed
  ;

signed:
    '-' atom                        { $$ = signed_operand(scan, $1, $2); }
  | '+' atom                        { $$ = signed_operand(scan, $1, $2); }
  ;

pieces:
    %empty                          { $$ = NULL; }
  | pieces piece                    { $$ = expressions_add($1, $2); }
  ;

piece:
    TEXT
  | HOLE expression FORMAT          { $$ = $3; $$->parts = $2; }
  ;

atom:
    LITERAL
  | NAME
  | group
  ;

group:
    CALL arguments ')'              { $$ = expression_with($1, EXPRESSION_CALL, expressions_close($2)); }
  | '(' expression ')'              { $$ = $2; }
  ;

arguments:
    %empty                          { $$ = NULL; }
  | some_arguments
  ;

some_arguments:
    expression                      { $$ = expressions_add(NULL, $1); }
  | some_arguments ',' expression   { $$ = expressions_add($1, $3); }
  ;

expression:
    atom
  | '-' expression %prec '!'        { $$ = expression_negated(scan, $1, $2); }
  | '+' expression %prec '!'        { $$ = $2; }
  | '!' expression                  { $$ = expression_new(scan, EXPRESSION_NOT, $1, $2); }
  | expression '*' expression       { $$ = JOIN($1, MULTIPLY, $2, $3); }
  | expression '/' expression       { $$ = JOIN($1, DIVIDE, $2, $3); }
  | expression '%' expression       { $$ = JOIN($1, MODULO, $2, $3); }
  | expression '+' expression       { $$ = JOIN($1, ADD, $2, $3); }
  | expression '-' expression       { $$ = JOIN($1, SUBTRACT, $2, $3); }
  | expression DOTS expression      { $$ = expression_of(scan, EXPRESSION_RANGE, $2, $1, $3, NULL); }
  | expression '<' expression       { $$ = JOIN($1, LESS, $2, $3); }
  | expression AT_MOST expression   { $$ = JOIN($1, AT_MOST, $2, $3); }
  | expression '>' expression       { $$ = JOIN($1, GREATER, $2, $3); }
  | expression AT_LEAST expression  { $$ = JOIN($1, AT_LEAST, $2, $3); }
  | expression EQUAL expression     { $$ = JOIN($1, EQUAL, $2, $3); }
  | expression UNEQUAL expression   { $$ = JOIN($1, UNEQUAL, $2, $3); }
  | expression AND expression       { $$ = JOIN($1, AND, $2, $3); }
  | expression OR expression        { $$ = JOIN($1, OR, $2, $3); }
  | expression '?' expression ':' expression { $$ = expression_of(scan, EXPRESSION_CHOICE, $2, $1, $3, $5); }
  ;

%%

static int yyreport_syntax_error(const yypcontext_t *context, void *scanner, Scan *scan) {
    (void)scanner;
    yysymbol_kind_t expected[YYNTOKENS];
    bool wants_value = false;
    for (int i = yypcontext_expected_tokens(context, expected, YYNTOKENS); i-- > 0;)
        wants_value |= expected[i] == YYSYMBOL_LITERAL;
    scan_unexpected(scan, wants_value);
    return 0;
}

/* With custom syntax errors, bison calls this only when its stack is full. */
static void yyerror(void *scanner, Scan *scan, const char *message) {
    (void)scanner, (void)message;
    scan_error(scan, scan_place(scan), NESTING_LIMIT_MESSAGE);
}
