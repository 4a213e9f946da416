<?xml version="1.0" encoding="UTF-8"?>
<!-- The FAPs of each action unit at intensity 1, in GRETA's "obadiah" library. The values are
     GRETA's (ISIR, GPL 3), and its frames cannot be decoded without them: see README.md. -->
<mapper-table version="1">
  <action-unit name="AU1" left="31=190 33=130" right="32=190 34=130 36=80"/>
  <action-unit name="AU2" left="31=90 33=310 35=360" right="32=90 34=270 36=360"/>
  <action-unit name="AU4" left="31=-195 33=-195 37=150" right="32=-195 34=-195 38=150"/>
  <action-unit name="AU5" left="19=-450" right="20=-450"/>
  <action-unit name="AU6" left="21=100 39=-100 41=400" right="22=100 40=-100 42=400"/>
  <action-unit name="AU7" left="19=130 21=540" right="20=130 22=540"/>
  <action-unit name="AU10"
    left="8=-600 10=30 55=-130 57=20 61=60"
    right="9=-600 11=30 56=-182 58=20 62=60"
    faps="4=-195 5=26 51=-138 52=24"/>
  <action-unit name="AU12"
    left="8=-100 39=-13 41=160 53=210 55=90 59=400"
    right="9=-100 13=910 40=-13 42=160 54=210 56=90 60=400"
    faps="51=-250"/>
  <action-unit name="AU14"
    left="53=50 55=30 59=210"
    right="54=50 56=60 60=210"
    faps="5=350 17=-420 51=250 52=190"/>
  <action-unit name="AU15"
    left="10=240 55=113 57=309 59=-186"
    right="11=240 56=113 58=309 60=-186"
    faps="5=70 16=175 17=26 51=31 52=110"/>
  <action-unit name="AU16" left="10=-830 57=-180" right="11=-830 58=-150" faps="5=-340 52=-180"/>
  <action-unit name="AU17"
    left="8=-12 10=98 53=12 57=126 59=-30"
    right="9=-3 11=98 54=12 58=126 60=-30"
    faps="4=-18 5=218 17=21 18=250 51=-12 52=300"/>
  <action-unit name="AU18"
    left="8=100 10=690 53=-180 55=40 57=340 59=50"
    right="9=100 11=690 54=-180 56=40 58=340 60=50"
    faps="4=-50 5=-500 16=400 17=240 51=-70 52=-70"/>
  <action-unit name="AU20"
    left="6=130 39=200 53=200 55=80 57=20 59=10 61=26"
    right="7=130 40=200 54=200 56=80 58=20 60=10 62=26"
    faps="51=50"/>
  <action-unit name="AU22"
    left="6=-400 8=-700 10=-990 53=-180 55=90 59=120 61=-20"
    right="7=-400 9=-700 11=-930 54=-180 56=110 60=120 62=-20"
    faps="4=-250 5=-200 16=270 17=270 51=-340 63=-10"/>
  <action-unit name="AU23"
    left="8=-121 10=76 39=4 53=-50 55=40 57=211 59=60"
    right="9=-121 11=76 40=4 54=-50 56=40 58=211 60=60"
    faps="4=-22 5=210 16=390 17=310 18=190 51=80 52=240"/>
  <action-unit name="AU24"
    left="8=-121 10=76 39=4 53=15 55=84 57=211 59=60"
    right="9=-121 11=76 40=4 54=15 56=84 58=211 60=60"
    faps="4=-22 5=68 16=-71 17=-111 51=90 52=170"/>
  <action-unit name="AU25"
    left="8=-55 10=-320 55=-12"
    right="9=-55 11=-320 56=-12"
    faps="5=-480 16=-110 18=12 51=-24 52=-200"/>
  <action-unit name="AU26"
    left="6=1 8=-1 10=-18 39=1 41=4 53=-1 55=-1 57=-8 59=-100 61=1"
    right="7=1 9=-1 11=-18 40=1 42=4 54=-1 56=-1 58=-8 60=-100 62=1"
    faps="3=220 4=70 16=-1 17=1 18=220 51=-2"/>
  <action-unit name="AU27"
    left="10=-1800 41=300 53=-60 57=-900"
    right="11=-1800 42=300 54=-60 58=-900"
    faps="3=600 5=-1030 14=-150 16=40 18=-250 52=-610"/>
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
  <action-unit name="AU64" left="19=260 21=-450 25=40000" right="20=260 22=-450 26=40000"/>
</mapper-table>
