#!/bin/sh
# Makes the gallery's sound and video from formulas. It needs ffmpeg; the results are committed.
set -e
cd "$(dirname "$0")/site/media"
run() { ffmpeg -loglevel error -y -f lavfi -i "$@"; }

# A bell of frequency $1, struck at second $2.
bell() { echo "gte(t,$2)*0.2*sin(2*PI*$1*(t-$2))*exp(-1.5*abs(t-$2))"; }
run "aevalsrc='$(bell 523 0)+$(bell 659 0.8)+$(bell 784 1.6)+$(bell 587 2.6)':d=6:s=22050" -b:a 16k -bitexact chimes.mp3

# Three rings that grow and shrink, as a share of white over a gradient.
radius='(46-18*cos(2*PI*T/8))'
ring() { echo "$2*clip($1*$radius-hypot(X-W/2,Y-H/2),0,1)"; }
white="($(ring 1 0.55)+$(ring 1.4 0.18)+$(ring 1.85 0.12))"
channel() { echo "lerp(lerp($1,$2,(X+Y)/(W+H)),255,$white)"; }
breath="color=s=480x270:d=8:r=24,format=gbrp,geq=r='$(channel 13 79)':g='$(channel 148 70)':b='$(channel 136 229)'"
run "$breath" -pix_fmt yuv420p -c:v libvpx-vp9 -crf 42 -b:v 0 -bitexact breathe.webm
run "$breath" -ss 3 -frames:v 1 -q:v 4 -pix_fmt yuvj420p -bitexact breathe.jpg
