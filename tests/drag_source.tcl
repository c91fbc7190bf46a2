# A small window to drag from. Its arguments are the types that it offers, and a file or a text.
package require tkdnd
lassign $argv types data
wm geometry . 50x50-0-0
pack [label .source] -fill both -expand 1
tkdnd::drag_source register .source $types
bind .source <<DragInitCmd>> {
    puts began; flush stdout
    list copy $types [list $data]
}
bind .source <<DragEndCmd>> {puts ended; exit}
bind .source <Map> {puts ready; flush stdout}
