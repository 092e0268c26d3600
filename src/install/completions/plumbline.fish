# The tool knows its own grammar, and says what may come next.

function __plumbline_offers
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -l lines ($words[1] --complete $words[2..] "$typed" 2>/dev/null)
    string join \n -- $lines[2..]
    if test "$lines[1]" = files
        set -l option (string match -r -- '^--[^=]*=' "$typed")
        set -l path (string replace -r -- '^--[^=]*=' '' "$typed")
        string join \n -- "$option"(__fish_complete_path "$path")
    end
end

complete --command plumbline --no-files --arguments '(__plumbline_offers)'
