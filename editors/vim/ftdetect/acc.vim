" No path here goes to glob(), findfile() or the like. They take it for a pattern, and would run a
" command that stands between backticks in a folder's name.

function! s:is_file(path) abort
  return getftype(resolve(a:path)) ==# 'file' && filereadable(a:path)
endfunction

function! s:entries(folder) abort
  silent! let names = readdir(a:folder)
  return get(l:, 'names', [])
endfunction

" The paths that a name may stand for. As in a build, it may be in the wrong case.
function! s:spellings(folder, name) abort
  let exact = a:name =~# '^\%(/\|\a:\)' ? a:name : a:folder . '/' . a:name
  if s:is_file(exact)
    return [exact]
  endif
  let paths = [a:folder]
  for part in split(a:name, '/')
    let longer = []
    for path in paths
      let names = part =~# '^\.\.\=$' ? [part] : filter(s:entries(path), {_, name -> name ==? part})
      let longer += map(names, {_, name -> path . '/' . name})
    endfor
    let paths = longer[:15]
  endfor
  return [exact] + paths
endfunction

function! s:includes(script) abort
  let found = []
  for line in s:is_file(a:script) ? split(join(readfile(a:script), "\r"), "\r") : []
    let name = tr(matchstr(line, '\c^\s*include\s*"\zs[^"]\+\ze"'), '\', '/')
    let found += empty(name) ? [] : s:spellings(fnamemodify(a:script, ':h'), name)
  endfor
  return found
endfunction

" The scripts that may lead to a file: those above it, and the projects beside and below it.
function! s:main_scripts(path) abort
  let folder = fnamemodify(a:path, ':h')
  let found = []
  for parent in [folder, fnamemodify(folder, ':h')]
    let found += map(s:entries(parent), {_, name -> parent . '/' . name . '/obj.txt'})
  endfor
  let below = ''
  while folder !=# below
    if s:is_file(folder . '/obj.txt')
      let names = ['obj.txt'] + filter(s:entries(folder), {_, name -> name =~# '\.acc$'})
      let found += map(names, {_, name -> folder . '/' . name})
    endif
    let [below, folder] = [folder, fnamemodify(folder, ':h')]
  endwhile
  return filter(found, {_, script -> filereadable(script)})
endfunction

" A text file is a script if a chain of includes leads to it.
function! s:is_included(path) abort
  let waiting = s:main_scripts(a:path)
  let seen = {}
  while !empty(waiting)
    let script = resolve(fnamemodify(remove(waiting, -1), ':p'))
    if !has_key(seen, script)
      let seen[script] = 1
      let waiting += s:includes(script)
    endif
  endwhile
  return has_key(seen, resolve(a:path))
endfunction

autocmd BufNewFile,BufRead *.txt if s:is_included(expand('<afile>:p')) | set filetype=acc | endif
autocmd BufNewFile,BufRead obj.txt,*.acc set filetype=acc
autocmd BufNewFile,BufRead sprites.txt,textures.txt set filetype=acc-list
