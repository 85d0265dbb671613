" The files that a script includes. As in a build, their paths may be in the wrong case.
function! s:includes(script) abort
  let folder = escape(fnamemodify(a:script, ':h'), ',')
  let found = []
  for line in filereadable(a:script) ? split(join(readfile(a:script), "\r"), "\r") : []
    let name = tr(matchstr(line, '\c^\s*include\s*"\zs[^"]\+\ze"'), '\', '/')
    let path = name =~# '^\%(/\|\a:\)' ? name : fnamemodify(a:script, ':h') . '/' . name
    if filereadable(path)
      call add(found, path)
    elseif !empty(name)
      " Only plain names are matched, since a pattern can run a command.
      let pattern = substitute(name, '\a', '[\l&\u&]', 'g')
      let found += [path] + (name =~# '^\%(\k\|[-./ ]\)*$' ? globpath(folder, pattern, 1, 1) : [])
    endif
  endfor
  return found
endfunction

" The scripts that may lead to a file: those above it, and the projects beside and below it.
function! s:main_scripts(path) abort
  let folder = fnamemodify(a:path, ':h')
  let found = globpath(escape(folder, ','), '*/obj.txt', 1, 1)
        \ + globpath(escape(folder, ','), '../*/obj.txt', 1, 1)
  for main in findfile('obj.txt', escape(folder, ' ,;') . ';', -1)
    let found += [main] + globpath(escape(fnamemodify(main, ':p:h'), ','), '*.acc', 1, 1)
  endfor
  return found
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
