" Vim syntax for acc's draw scripts.
if exists('b:current_syntax')
  finish
endif
syntax case ignore

syntax match accOperator /\.\.\|[-+*/%<>=!?&|]/
syntax match accNumber /\v<(0x\x+|\d+(\.\d+)?(e[-+]?\d+)?)>/
syntax match accColor /\v<0x\x{8}>/
syntax match accWord /\v<(normal|add|sub|multiply|screen|max|min|fill|left|center|right|top|middle|bottom|upright|inherit|attached|as|step)>/
syntax match accWord /\v<(linear|(in|out|inout)_(quad|cubic|quart|quint|circ|sine|expo|back|elastic|bounce))>/
syntax match accBuiltIn /\v\C<(frame|age|pi)>/
syntax match accBuiltIn /\v<((self|parent)\.(x|y|scale|sx|sy|rot|color|depth|facing)>|parent\ze\.\K)/
syntax match accOption /\v<(scale|sx|sy|rot|color|alpha|mode|wrap)\ze\=[^=]/
syntax match accFunction /\v<(round|sign|pow|exp|keys|hsv|markx|marky|hasmark|length|lines|textwidth|textheight|deg|rand|sin|cos|atan2|sqrt|abs|floor|min|max|clamp|lerp|rgba|alpha|width|height|count|ticks|at)\ze\(/

" Any Unicode space is a blank.
let s:blanks = '[ \t\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]*'

" A word is an instruction only at the start of a statement, and not as a label or the
" target of an assignment.
let s:start = '\v%(%(^|[{}:]|<else>)' . s:blanks . ')@<=<('
let s:end = ')>%(' . s:blanks . '%(:|[-+*\/]?\=))@!'
execute 'syntax match accInstruction /' . s:start . 'draw|draws|drawr|drawsr|drawpart|rect|text|play|setdrawmode|setdata|setcount|inccount|layer|mirror|spawn|emit|box|move|snap|group|clip|panel' . s:end . '/'
execute 'syntax match accFlow /' . s:start . 'on|fire|while|over|hold|loop|repeat|if|else|goto|randomjump|countjump|frameend|end' . s:end . '/'
execute 'syntax match accDeclaration /' . s:start . 'const|var|input|global|include|macro' . s:end . '/'
execute 'syntax match accLabel /\v^' . s:blanks . '\zs\K\k*' . s:blanks . ':/'

syntax region accString start=/"/ skip=/\\.\|{{/ end=/"/ oneline contains=accHole
syntax match accHole /{{\|{[^}"]*}/ contained
syntax match accComment /\(\/\/\|#\).*/ contains=@Spell

highlight default link accOperator Operator
highlight default link accNumber Number
highlight default link accColor Special
highlight default link accWord Constant
highlight default link accBuiltIn Identifier
highlight default link accOption Identifier
highlight default link accFunction Function
highlight default link accInstruction Type
highlight default link accFlow Statement
highlight default link accDeclaration PreProc
highlight default link accLabel Label
highlight default link accString String
highlight default link accHole SpecialChar
highlight default link accComment Comment

let b:current_syntax = 'acc'
