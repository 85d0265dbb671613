# Bash completion for acc. Commands and options come from its help; anything else is a file.
# shellcheck shell=bash

_acc() {
    local acc=$1 word=$2 previous=$3 words=
    if ((COMP_CWORD == 1)); then
        words="$("$acc" --help | awk '/^  [a-z]+  / { print $1 }') --help --version"
    elif [[ $previous == --format ]]; then
        words=$("$acc" pack --help | sed -En 's/ \(default\)|,| or//g; s/^ +--format NAME +//p')
    elif [[ $previous == --texture ]]; then
        words="png png8 webp"
    elif [[ $previous == --backend ]]; then
        words="soft gl d3d9"
    elif [[ $word == -* ]]; then
        words=$("$acc" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -En 's/^ +(-., )?(--[a-z-]+).*/\2/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _acc acc
