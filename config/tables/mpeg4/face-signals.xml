<?xml version="1.0" encoding="UTF-8"?>
<!-- What FAPs mean, whatever the rig. -->
<mapper-table version="1">
  <!-- Bones take each FAP within the range of GRETA's own faces. The solver weighs angles down,
       as their unit is so much finer. Speech adds to an expression's cheeks and lip corners. -->
  <fap number="3" min="0" max="500"/> <!-- open_jaw -->
  <fap number="4" min="-109" max="19"/> <!-- lower_t_midlip -->
  <fap number="5" min="-905" max="163"/> <!-- raise_b_midlip -->
  <fap number="6" min="-1000" max="250" kept="0.7"/> <!-- stretch_l_cornerlip -->
  <fap number="7" min="-1000" max="250" kept="0.7"/> <!-- stretch_r_cornerlip -->
  <fap number="8" min="-200" max="600"/> <!-- lower_t_lip_lm -->
  <fap number="9" min="-200" max="600"/> <!-- lower_t_lip_rm -->
  <fap number="10" min="-905" max="300"/> <!-- raise_b_lip_lm -->
  <fap number="11" min="-905" max="700"/> <!-- raise_b_lip_rm -->
  <fap number="12" min="-17" max="1"/> <!-- raise_l_cornerlip -->
  <fap number="13" min="-15" max="1"/> <!-- raise_r_cornerlip -->
  <fap number="14" min="0" max="180"/> <!-- thrust_jaw -->
  <fap number="15" min="0" max="150"/> <!-- shift_jaw -->
  <fap number="16" min="-180" max="250"/> <!-- push_b_lip -->
  <fap number="17" min="-100" max="150"/> <!-- push_t_lip -->
  <fap number="18" min="0" max="59"/> <!-- depress_chin -->
  <fap number="19" min="-300" max="940" grows-with="25"/> <!-- close_t_l_eyelid -->
  <fap number="20" min="-300" max="940" grows-with="26"/> <!-- close_t_r_eyelid -->
  <fap number="21" min="-350" max="600" grows-with="25"/> <!-- close_b_l_eyelid -->
  <fap number="22" min="-350" max="600" grows-with="26"/> <!-- close_b_r_eyelid -->
  <fap number="23" min="-60000" max="60000" weight="0.01"/> <!-- yaw_l_eyeball -->
  <fap number="24" min="-60000" max="60000" weight="0.01"/> <!-- yaw_r_eyeball -->
  <fap number="25" min="-40000" max="40000" weight="0.01"/> <!-- pitch_l_eyeball -->
  <fap number="26" min="-40000" max="40000" weight="0.01"/> <!-- pitch_r_eyeball -->
  <fap number="31" min="-250" max="300"/> <!-- raise_l_i_eyebrow -->
  <fap number="32" min="-250" max="300"/> <!-- raise_r_i_eyebrow -->
  <fap number="33" min="-195" max="200"/> <!-- raise_l_m_eyebrow -->
  <fap number="34" min="-195" max="200"/> <!-- raise_r_m_eyebrow -->
  <fap number="35" min="-50" max="300"/> <!-- raise_l_o_eyebrow -->
  <fap number="36" min="-50" max="300"/> <!-- raise_r_o_eyebrow -->
  <fap number="37" min="0" max="175"/> <!-- squeeze_l_eyebrow -->
  <fap number="38" min="0" max="175"/> <!-- squeeze_r_eyebrow -->
  <fap number="39" min="-100" max="0"/> <!-- puff_l_cheek -->
  <fap number="40" min="-100" max="0"/> <!-- puff_r_cheek -->
  <fap number="41" min="0" max="300" kept="1"/> <!-- lift_l_cheek -->
  <fap number="42" min="0" max="300" kept="1"/> <!-- lift_r_cheek -->
  <fap number="51" min="-105" max="59"/> <!-- lower_t_midlip_o -->
  <fap number="52" min="-435" max="81"/> <!-- raise_b_midlip_o -->
  <fap number="53" min="-250" max="150" kept="0.7"/> <!-- stretch_l_cornerlip_o -->
  <fap number="54" min="-250" max="150" kept="0.7"/> <!-- stretch_r_cornerlip_o -->
  <fap number="55" min="-300" max="125"/> <!-- lower_t_lip_lm_o -->
  <fap number="56" min="-300" max="125"/> <!-- lower_t_lip_rm_o -->
  <fap number="57" min="-435" max="125"/> <!-- raise_b_lip_lm_o -->
  <fap number="58" min="-435" max="125"/> <!-- raise_b_lip_rm_o -->
  <fap number="59" min="-450" max="350" kept="0.7"/> <!-- raise_l_cornerlip_o -->
  <fap number="60" min="-500" max="350" kept="0.7"/> <!-- raise_r_cornerlip_o -->
  <fap number="61" min="-200" max="150"/> <!-- stretch_l_nose -->
  <fap number="62" min="-200" max="150"/> <!-- stretch_r_nose -->
  <fap number="63" min="-2" max="2"/> <!-- raise_nose -->

  <!-- The middle of each phoneme, as GRETA's lip model shapes it. -->
  <viseme name="a"
    faps="3=111 4=-62 5=-519 6=40 7=40 8=-62 9=-62 10=-519 11=-519 12=1 13=1 16=-2 17=-6 41=27
      42=27 51=-48 52=-173 53=40 54=40 55=-48 56=-48 57=-173 58=-173 59=1 60=1 61=2 62=2"/>
  <viseme name="e"
    faps="3=103 4=-56 5=-466 6=57 7=57 8=-56 9=-56 10=-466 11=-466 12=1 13=1 16=-10 17=-16 41=25
      42=25 51=-43 52=-155 53=57 54=57 55=-43 56=-43 57=-155 58=-155 59=1 60=1 61=2 62=2"/>
  <viseme name="i"
    faps="3=96 4=-50 5=-415 6=74 7=74 8=-50 9=-50 10=-415 11=-415 12=1 13=1 16=-18 17=-27 41=23
      42=23 51=-39 52=-138 53=74 54=74 55=-39 56=-39 57=-138 58=-138 59=1 60=1 61=3 62=3 63=1"/>
  <viseme name="o"
    faps="3=86 4=-58 5=-490 6=-39 7=-39 8=-58 9=-58 10=-490 11=-490 12=1 13=1 16=14 17=20 41=21
      42=21 51=-64 52=-269 53=-39 54=-39 55=-64 56=-64 57=-269 58=-269 59=1 60=1"/>
  <viseme name="u"
    faps="3=61 4=-48 5=-403 6=-118 7=-118 8=-48 9=-48 10=-403 11=-403 12=1 13=1 16=32 17=48
      41=15 42=15 51=-53 52=-221 53=-118 54=-118 55=-53 56=-53 57=-221 58=-221 59=1 60=1 61=-2
      62=-2"/>
  <viseme name="f"
    faps="3=45 4=-7 5=-56 6=-18 7=-18 8=-7 9=-7 10=-56 11=-56 16=-47 17=2 41=11 42=11 51=-7
      52=-30 53=-18 54=-18 55=-7 56=-7 57=-30 58=-30 61=1 62=1"/>
  <viseme name="m"
    faps="3=34 4=14 5=114 6=-5 7=-5 8=14 9=14 10=114 11=114 12=1 13=1 16=3 17=3 41=8 42=8 51=41
      52=57 53=-5 54=-5 55=41 56=41 57=57 58=57 59=1 60=1"/>

  <!-- FAP 1 glides between 0 in a pause, 1000 on p, b, m, f and v, and 500 on the rest. -->
  <ramp name="speaking" fap="1" from="0" to="500"/>
  <ramp name="closure" fap="1" from="500" to="990"/>

  <!-- A face's own measures. The first row whose bones the rig has counts. -->
  <unit name="ES" from="leftEye" to="rightEye"/>
  <unit name="ENS" from="leftEye rightEye" to="Nostrils"/>
  <unit name="MW" from="LipCornerL" to="LipCornerR"/>
  <unit name="MNS" from="LipCornerL LipCornerR" to="Nostrils"/>
  <unit name="LIDL" from="UpperLidL|LEyeBlinkTop" to="LowerLidL|LEyeBlinkBottom"/>
  <unit name="LIDR" from="UpperLidR|REyeBlinkTop" to="LowerLidR|REyeBlinkBottom"/>

  <!-- Rocketbox's bones each hold less skin, which tears if they go as far. -->
  <unit name="ENS" from="leftEye rightEye" to="MNose" times="0.7"/>
  <unit name="MW" from="LMouthCorner" to="RMouthCorner" times="0.7"/>
  <unit name="MNS" from="LMouthCorner RMouthCorner" to="MNose" times="0.4"/>
</mapper-table>
