# bash completion for ballbounce
# shellcheck shell=bash

_ballbounce() {
    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} choices files=
    # bash cuts an option with its value into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $option == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    case $option in
    --charset) choices='auto ascii braille' ;;
    --color) choices='auto always never' ;;
    --palette) choices='random rainbow red orange yellow green cyan blue purple magenta pink' ;;
    --trail) choices='0 inf' ;;
    -[srngfd] | --speed | --radius | --balls | --gravity | --restitution | --seed | --fps | \
        --duration | --size) choices= ;;
    *)
        if [[ $word == -* ]]; then
            choices='--speed --radius --balls --collide --no-collide --gravity --restitution --seed
                --trail --palette --charset --color --explain --fps --duration --screensaver
                --no-mouse --print --trace --dump --svg --size --list --help --version'
        else
            choices='classic fan gas brownian chaos triangle star cradle pi drop plinko'
            files=yes
        fi
        ;;
    esac

    COMPREPLY=()
    local choice
    while IFS= read -r choice; do
        COMPREPLY+=("$choice")
    done < <(
        compgen -W "$choices" -- "$word"
        [[ -z $files ]] || compgen -f -- "$word"
    )
}

complete -o filenames -F _ballbounce ballbounce
