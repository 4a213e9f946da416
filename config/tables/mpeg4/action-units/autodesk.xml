<?xml version="1.0" encoding="UTF-8"?>
<!-- The FAPs of each action unit at intensity 1, in GRETA's "autodesk" library. The values are
     GRETA's (ISIR, GPL 3), and its frames cannot be decoded without them: see README.md. -->
<mapper-table version="1">
  <action-unit name="AU1" left="31=300 33=160" right="32=300 34=160"/>
  <action-unit name="AU2" left="31=100 33=200 35=300" right="32=100 34=200 36=300"/>
  <action-unit name="AU4"
    left="31=-250 33=-195 35=-50 37=175"
    right="32=-250 34=-195 36=-50 38=175"/>
  <action-unit name="AU5" left="19=-300" right="20=-300"/>
  <action-unit name="AU6" left="21=150 39=-100 41=300" right="22=150 40=-100 42=300"/>
  <action-unit name="AU7" left="19=130 21=600" right="20=130 22=600"/>
  <action-unit name="AU10" left="8=300 55=-300 61=50" right="9=300 56=-300 62=50"/>
  <action-unit name="AU12"
    left="6=-300 8=50 10=50 41=50 53=150 55=10 57=50 59=350"
    right="7=-300 9=50 11=50 42=50 54=150 56=10 58=50 60=350"
    faps="16=-10 17=-10"/>
  <action-unit name="AU14" left="6=-1000 53=30" right="7=-1000 54=30"/>
  <action-unit name="AU15"
    left="8=100 10=-150 53=50 55=100 57=-50 59=-450"
    right="9=100 11=-150 54=50 56=100 58=-50 60=-500"
    faps="16=100"/>
  <action-unit name="AU16" left="10=-300 57=-200" right="11=-300 58=-200" faps="16=50"/>
  <action-unit name="AU17" left="10=300 57=100" right="11=300 58=100"/>
  <action-unit name="AU18"
    left="6=-600 8=-200 10=-400 53=-200 57=30 59=-50"
    right="7=-600 9=-200 11=-400 54=-200 58=30 60=-50"
    faps="16=250 17=150"/>
  <action-unit name="AU20"
    left="8=300 10=120 53=100 55=90 57=100 59=-50"
    right="9=300 11=120 54=100 56=90 58=100 60=-50"
    faps="16=-50 17=-100"/>
  <action-unit name="AU22"
    left="6=-600 8=-30 10=-450 53=-250 55=-250 57=-175 59=80"
    right="7=-600 9=-30 11=-450 54=-250 56=-250 58=-175 60=80"
    faps="16=150 17=100"/>
  <action-unit name="AU23"
    left="6=-80 8=150 10=250 53=-125 55=50 57=100"
    right="7=-80 9=150 11=250 54=-125 56=50 58=100"
    faps="16=-60 17=-80"/>
  <action-unit name="AU24"
    left="6=-313 8=600 10=220 12=-17 53=-90 55=125 57=125 59=-175"
    right="7=-303 9=600 11=220 13=-15 54=-90 56=125 58=125 60=-175"
    faps="16=-20 17=-30"/>
  <action-unit name="AU25"
    left="41=59 55=-10 57=-150"
    right="42=59 56=-10 58=-150"
    faps="3=50 18=59"/>
  <action-unit name="AU26"
    left="53=-50 55=30 57=30 59=-200"
    right="54=-50 56=30 58=30 60=-200"
    faps="3=300"/>
  <action-unit name="AU27"
    left="6=250 8=180 10=150 53=-200 55=-70 59=-100"
    right="7=250 9=180 11=150 54=-200 56=-70 60=-100"
    faps="3=500"/>
  <action-unit name="AU29" faps="14=180"/>
  <action-unit name="AU30" faps="15=150"/>
  <action-unit name="AU32" faps="7=-600 9=300 11=700 16=-180 17=-50 54=-50 56=20 58=-50"/>
  <action-unit name="AU38" left="61=150" right="62=150"/>
  <action-unit name="AU39" left="61=-200" right="62=-200"/>
  <action-unit name="AU43" left="19=940 21=200" right="20=940 22=200"/>
  <action-unit name="AU61" left="23=60000" right="24=60000"/>
  <action-unit name="AU62" left="23=-60000" right="24=-60000"/>
  <action-unit name="AU63" left="19=-300 21=230 25=-40000" right="20=-300 22=230 26=-40000"/>
  <action-unit name="AU64" left="19=250 21=-350 25=40000" right="20=250 22=-350 26=40000"/>
</mapper-table>
