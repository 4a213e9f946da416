<?xml version="1.0" encoding="UTF-8"?>
<animblend version="1" rate="25" bind="127.0.0.1">
  <osc port="0"/>
  <web port="off"/>
  <character name="b" avatar="strays" profile="humanoid">
    <clips file="gym" clip="curve" name="cut" from="0.25" to="1.5" seam="0.2" travel="take"/>
    <greta fap="0" bap="0" audio="0" command="off" delay="0.3" spool="spool" wait-timeout="2"/>
    <mapper arm-spread="5" seated="on" action-units="default">
      <neutral bone="leftHand" x="10"/>
      <turn bone="head" y="-5"/>
    </mapper>
    <face port="0" smoothing="0.7" timeout="1" gaze="bones">
      <parameter name="JawX" bits="3"/>
      <parameter name="Mood" positive="blush" negative="JawOpen"/>
      <parameter name="Lid"><ramp from="0.2" to="0.8" drives="blush"/></parameter>
      <shape name="browInnerUp" value="min(0.5 * EyeClosedLeft, 0.3) + 0.1"/>
    </face>
    <layer name="base" motion="cut" match-stride="on"/>
    <layer name="greta" source="greta" when="always"/>
    <layer name="tracking" source="face"/>
  </character>
</animblend>
