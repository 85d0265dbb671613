" Vim syntax for acc's sprites.txt and textures.txt.
if exists('b:current_syntax')
  finish
endif
syntax case ignore

syntax match accListNumber /\v%(^|[ \t,])@<=%(0x\x+|[-+]?\d*\.?\d+%(\.\.\d+)?)%($|[ \t,])@=/
syntax match accListName /\v^\s*\zs\K\k*\ze\s/
syntax match accListKind /\v^\s*\zs%(font|mark|pack)\ze\s/ nextgroup=accListSecond skipwhite
syntax match accListSecond /\K\k*/ contained
syntax region accListString start=/"/ skip=/\\./ end=/"/ oneline
syntax match accListComment /\v%(^|[ \t"])@<=%(\/\/|#).*/ contains=@Spell

highlight default link accListNumber Number
highlight default link accListName Identifier
highlight default link accListSecond Identifier
highlight default link accListKind Statement
highlight default link accListString String
highlight default link accListComment Comment

let b:current_syntax = 'acc-list'
