#!/bin/bash
# Says what a Pi's boot configuration lacks, and makes the changes that are asked for.
# install.sh runs it as: boot-config.sh FOLDER SEATS [any of pins,tv,shutdown]
set -euo pipefail

folder=$1 seats=$2 asked=,${3-},

# With the default pins, seat 4 is the first on SPI's, and seat 11 the first on the serial port's.
FIRST_SEAT_ON_SPI=4
FIRST_SEAT_ON_SERIAL=11

# Each change below edits these two texts. The files are written once, at the end.
config='' cmdline='' unasked=()

edit_config() { config=$(sed -E "$1" <<<"$config"); }
edit_cmdline() { cmdline=$(sed -E "$1" <<<"$cmdline"); }

# A line may set several parameters, and a bare name means "on".
turn_off() {
    edit_config "/^\s*dtparam=/ s/([=,]($1))(=(on|true|yes|y|1))?(,|\s|$)/\1=off\5/Ig"
}

free_serial() {
    edit_cmdline 's/(^| )console=(serial0|ttyAMA0|ttyS0)(,[^ ]*)?( |$)/\1/g; s/ +$//'
    edit_config 's/^(\s*enable_uart=)1/\10/'
    turn_off 'uart0|uart0_console'
}

free_spi() { turn_off spi; }
free_i2c() { turn_off 'i2c|i2c_arm'; }
free_one_wire() { edit_config 's/^\s*dtoverlay=w1-gpio\s*$/#&/'; }

# The first, unless only the second has a screen. A port that is forced already seems to have one.
tv_port() {
    local status
    for status in "${DRM_FOLDER:-/sys/class/drm}"/card*-HDMI-A-[12]/status; do
        if [[ -r $status && $(<"$status") == connected && $status =~ HDMI-A-[12] ]]; then
            echo "${BASH_REMATCH[0]}" && return
        fi
    done
    echo HDMI-A-1
}

force_hdmi() {
    local port
    port=$(tv_port)
    [[ $cmdline == *video=$port:* ]] || cmdline+=" video=$port:1920x1080@60D"
    # A forced port whose TV is off has no EDID, and is then driven as DVI, which has no sound.
    # This one describes a 1080p TV, so it would spoil any other size that the owner chose.
    if [[ $cmdline == *video=$port:1920x1080* && $cmdline != *edid_firmware=* ]]; then
        cmdline+=" drm.edid_firmware=$port:snapbox-tv.edid"
    fi
    [[ $cmdline == *consoleblank=* ]] || cmdline+=' consoleblank=0'
}

add_shutdown_button() {
    # [all] ends whatever model's section the file finishes in.
    grep -Eq '^\s*dtoverlay=gpio-shutdown' <<<"$config" || config+=$'\n\n[all]\ndtoverlay=gpio-shutdown'
}

# consider GROUP CHANGE PURPOSE
consider() {
    local old_config=$config old_cmdline=$cmdline
    $2
    if [[ $config == "$old_config" && $cmdline == "$old_cmdline" ]]; then
        return
    elif [[ $asked == *,$1,* ]]; then
        echo "Changing the boot configuration to $3."
    else
        config=$old_config cmdline=$old_cmdline
        unasked+=("$(printf -- '--boot %-9s %s' "$1" "$3")")
    fi
}

# Windows editors leave carriage returns and a byte order mark.
contents() { sed '1s/^\xEF\xBB\xBF//; s/\r$//' "$folder/$1"; }

save() {
    local file=$folder/$1 number=1
    [[ $2 != "$(contents "$1")" ]] || return 0
    while [[ -e $file.backup-$number ]]; do ((++number)); done
    cp "$file" "$file.backup-$number"
    # Renamed into place, because a Pi with half of either file does not boot.
    printf '%s\n' "$2" >"$file.new"
    sync "$file.backup-$number" "$file.new"
    mv "$file.new" "$file"
    sync "$folder"
    echo "Wrote $file, which takes effect at the next boot. The old one is $file.backup-$number."
}

if [[ ! -f $folder/config.txt || ! -f $folder/cmdline.txt ]]; then
    echo "There is no Raspberry Pi boot configuration in $folder, so none is checked or changed."
    exit
fi
config=$(contents config.txt)
cmdline=$(contents cmdline.txt)

if ((seats >= FIRST_SEAT_ON_SERIAL)); then
    consider pins free_serial "turn off the serial console, whose pins seats 11 and 12 would short"
fi
if ((seats >= FIRST_SEAT_ON_SPI)); then
    consider pins free_spi "turn off SPI, which holds the pins of seats 4 to 8"
fi
consider pins free_i2c "turn off I2C, which holds the pins of the table and shutdown buttons"
consider pins free_one_wire "turn off 1-Wire, which holds the pin of seat 1"
consider tv force_hdmi "send 1080p and sound to the TV's HDMI port even while the TV is off"
consider shutdown add_shutdown_button "shut down when the button on GPIO3 is pressed"

save config.txt "$config"
save cmdline.txt "$cmdline"
if ((${#unasked[@]})); then
    echo "The boot configuration is changed only when you ask. Run install.sh again with:"
    printf '  %s\n' "${unasked[@]}"
fi
