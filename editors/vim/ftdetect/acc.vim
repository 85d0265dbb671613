" A text file is a script if obj.txt, or a script beside that, includes a file of its name.
function! s:is_included(path) abort
  let main = findfile('obj.txt', escape(fnamemodify(a:path, ':h'), ' ,;') . ';')
  if empty(main)
    return 0
  endif
  let folder = escape(fnamemodify(main, ':p:h'), ',')
  let line = '\c^\s*include\s*"\%([^"]*[/\\]\)\?\V' . escape(fnamemodify(a:path, ':t'), '\') . '"'
  for script in globpath(folder, '*.txt', 1, 1) + globpath(folder, '*.acc', 1, 1)
    if filereadable(script) && match(readfile(script), line) >= 0
      return 1
    endif
  endfor
  return 0
endfunction

autocmd BufNewFile,BufRead *.txt if s:is_included(expand('<afile>:p')) | set filetype=acc | endif
autocmd BufNewFile,BufRead obj.txt,*.acc set filetype=acc
autocmd BufNewFile,BufRead sprites.txt,textures.txt set filetype=acc-list
