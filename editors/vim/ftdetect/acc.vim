autocmd BufNewFile,BufRead obj.txt,*.acc set filetype=acc
