# awk -f fill.awk acc.h module.lua
# Puts the header's declarations into the module, less the lines that are for C's preprocessor or C++.
FNR == NR {
    if ($0 !~ /^(#|extern "C" \{|\}$)/)
        declarations = declarations $0 "\n"
    next
}
$0 == "@DECLARATIONS@" {
    printf "%s", declarations
    next
}
{ print }
