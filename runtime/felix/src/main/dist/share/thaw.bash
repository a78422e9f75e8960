# Completion for bash, and for zsh after "autoload bashcompinit && bashcompinit". Source this file.
_thaw() {
  local word=${COMP_WORDS[COMP_CWORD]} command=()
  COMPREPLY=()
  if ((COMP_CWORD > 1)); then
    [[ $word == -* ]] || return
    command=("${COMP_WORDS[1]}")
  fi
  # shellcheck disable=SC2207 # Commands and options hold no spaces.
  COMPREPLY=($(compgen -W "$("$1" --complete "${command[@]}" 2>/dev/null)" -- "$word"))
}
complete -o default -F _thaw thaw
