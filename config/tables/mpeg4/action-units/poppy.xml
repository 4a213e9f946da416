<?xml version="1.0" encoding="UTF-8"?>
<!-- The FAPs of each action unit at intensity 1, in GRETA's "poppy" library. The values are
     GRETA's (ISIR, GPL 3), and its frames cannot be decoded without them: see README.md. -->
<mapper-table version="1">
  <action-unit name="AU1" left="31=240 33=160 35=33" right="32=240 34=160 36=33"/>
  <action-unit name="AU2" left="31=60 33=200 35=240" right="32=60 34=200 36=240"/>
  <action-unit name="AU4" left="31=-195 33=-195 37=150" right="32=-195 34=-195 38=150"/>
  <action-unit name="AU5" left="19=-450" right="20=-450"/>
  <action-unit name="AU6" left="21=100 39=-100 41=400" right="22=100 40=-100 42=400"/>
  <action-unit name="AU7" left="19=130 21=650" right="20=130 22=650"/>
  <action-unit name="AU10"
    left="8=-490 10=30 55=-110 57=20 61=60"
    right="9=-490 11=30 56=-110 58=20 62=60"
    faps="4=-210 5=26 51=-380 52=24"/>
  <action-unit name="AU12"
    left="8=-230 21=31 39=19 41=124 53=100 55=10 57=210 59=470"
    right="9=-230 22=31 40=19 42=124 54=100 56=10 58=210 60=470"
    faps="4=-310 16=-10 17=-180 51=340 52=300"/>
  <action-unit name="AU14"
    left="53=50 55=30 59=210"
    right="54=50 56=60 60=210"
    faps="5=350 17=-420 51=250 52=190"/>
  <action-unit name="AU15"
    left="8=-582 55=213 57=639 59=-426"
    right="9=-582 56=213 58=639 60=-426"
    faps="16=355 17=56 51=71 52=234"/>
  <action-unit name="AU16"
    left="10=-450 57=-314"
    right="11=-450 58=-314"
    faps="5=-404 16=340 52=-360"/>
  <action-unit name="AU17"
    left="10=190 55=-40 57=310 59=-80"
    right="11=190 56=-40 58=310 60=-80"
    faps="5=70 16=140 18=250 52=330"/>
  <action-unit name="AU18"
    left="53=-100 55=40 57=340"
    right="54=-150 56=40 58=340"
    faps="16=400 17=240"/>
  <action-unit name="AU20"
    left="6=130 53=130 55=80 57=700 61=26"
    right="7=130 54=130 56=80 58=700 62=26"
    faps="51=50 52=130"/>
  <action-unit name="AU22"
    left="6=-400 8=-620 10=-630 53=-130 55=-60 57=540 61=-20"
    right="7=-400 9=-620 11=-680 54=-130 56=-60 58=540 62=-20"
    faps="4=-270 5=-480 16=210 17=100 51=10 52=-224 63=-10"/>
  <action-unit name="AU23"
    left="8=-290 10=182 53=-50 55=200 57=640"
    right="9=-290 11=182 54=-50 56=200 58=640"
    faps="4=70 5=-200 16=120 17=-330 51=230 52=390"/>
  <action-unit name="AU24"
    left="8=-290 10=130 55=140 57=210"
    right="9=-290 11=130 56=140 58=210"
    faps="4=10 5=-130 51=320 52=280"/>
  <action-unit name="AU25"
    left="8=-55 10=-230 41=59 55=-12 57=-160"
    right="9=-55 11=-230 42=59 56=-12 58=-160"
    faps="3=59 4=-100 5=-130 18=59 51=-24 52=-130"/>
  <action-unit name="AU26"
    left="10=-20 55=-70 57=440 59=-160"
    right="11=-20 56=-70 58=440 60=-160"
    faps="3=150 4=70 18=220 51=120 52=60"/>
  <action-unit name="AU27"
    left="8=-125 10=-1800 41=300 53=-100 55=150 57=900 59=-340"
    right="9=-125 11=-1800 42=300 54=-100 56=150 58=900 60=-270"
    faps="3=500 4=20 5=-550 18=250 51=-54 52=-700"/>
  <action-unit name="AU29" faps="14=180"/>
  <action-unit name="AU30" faps="15=210"/>
  <action-unit name="AU32"
    faps="5=350 6=380 7=-90 8=-30 9=-30 10=-480 11=30 13=180 14=-100 16=-370 17=-420 44=-350
      47=-40 51=-50 53=-10 56=30"/>
  <action-unit name="AU34" left="39=200" right="40=200"/>
  <action-unit name="AU35" left="39=-300" right="40=-200"/>
  <action-unit name="AU38" left="61=100" right="62=100"/>
  <action-unit name="AU39" left="61=-70" right="62=-70"/>
  <action-unit name="AU43" left="19=940 21=200" right="20=940 22=200"/>
  <action-unit name="AU61" left="23=60000" right="24=60000"/>
  <action-unit name="AU62" left="23=-60000" right="24=-60000"/>
  <action-unit name="AU63" left="19=-700 21=230 25=-40000" right="20=-700 22=230 26=-40000"/>
  <action-unit name="AU64" left="19=260 21=-700 25=40000" right="20=260 22=-700 26=40000"/>
</mapper-table>
