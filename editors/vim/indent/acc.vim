" Vim indent for acc's draw scripts: a level for each open brace or parenthesis.
if exists('b:did_indent')
  finish
endif
let b:did_indent = 1

setlocal autoindent expandtab shiftwidth=4 indentexpr=AccIndent(v:lnum) indentkeys=0},0),!^F,o,O
let b:undo_indent = 'setlocal autoindent< expandtab< shiftwidth< indentexpr< indentkeys<'

" A line without its quoted texts, its comment and its indent.
function! s:code(number) abort
  return substitute(getline(a:number), '\v^\s+|"%([^"\\]|\\.)*"|%(//|#).*', '', 'g')
endfunction

function! s:count(code, pattern) abort
  return len(split(a:code, a:pattern, 1)) - 1
endfunction

" A label stands a level to the left of its code, and so does a line that starts by closing.
function! s:stands_out(code) abort
  return a:code =~# '\v^%([})]|\K\k*\s*:\s*$)'
endfunction

function! AccIndent(number) abort
  let above = prevnonblank(a:number - 1)
  let code = s:code(above)
  let levels = s:count(code, '[{(]') - s:count(code, '[})]')
        \ + s:stands_out(code) - s:stands_out(s:code(a:number))
  return max([0, indent(above) + levels * shiftwidth()])
endfunction
