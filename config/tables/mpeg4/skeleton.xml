<?xml version="1.0" encoding="UTF-8"?>
<!-- GRETA's own skeleton, parents first. x, y and z are the BAPs that turn each joint about that
     axis, X first. These are facts of the protocol, so other tables cannot change them. -->
<mapper-table version="1">
  <part name="Trunk">
    <skeleton-joint name="HumanoidRoot" x="186" y="184" z="185"/>
    <skeleton-joint name="vl5" parent="HumanoidRoot" x="122" y="121" z="120"/>
    <skeleton-joint name="vl4" parent="vl5" x="119" y="118" z="117"/>
    <skeleton-joint name="vl3" parent="vl4" x="116" y="115" z="114"/>
    <skeleton-joint name="vl2" parent="vl3" x="113" y="112" z="111"/>
    <skeleton-joint name="vl1" parent="vl2" x="110" y="109" z="108"/>
    <skeleton-joint name="vt12" parent="vl1" x="107" y="106" z="105"/>
    <skeleton-joint name="vt11" parent="vt12" x="104" y="103" z="102"/>
    <skeleton-joint name="vt10" parent="vt11" x="101" y="100" z="99"/>
    <skeleton-joint name="vt9" parent="vt10" x="98" y="97" z="96"/>
    <skeleton-joint name="vt8" parent="vt9" x="95" y="94" z="93"/>
    <skeleton-joint name="vt7" parent="vt8" x="92" y="91" z="90"/>
    <skeleton-joint name="vt6" parent="vt7" x="89" y="88" z="87"/>
    <skeleton-joint name="vt5" parent="vt6" x="86" y="85" z="84"/>
    <skeleton-joint name="vt4" parent="vt5" x="83" y="82" z="81"/>
    <skeleton-joint name="vt3" parent="vt4" x="80" y="79" z="78"/>
    <skeleton-joint name="vt2" parent="vt3" x="77" y="76" z="75"/>
    <skeleton-joint name="vt1" parent="vt2" x="74" y="73" z="72"/>
  </part>
  <part name="Head">
    <skeleton-joint name="vc7" parent="vt1" x="71" y="70" z="69"/>
    <skeleton-joint name="vc6" parent="vc7" x="68" y="67" z="66"/>
    <skeleton-joint name="vc5" parent="vc6" x="65" y="64" z="63"/>
    <skeleton-joint name="vc4" parent="vc5" x="62" y="61" z="60"/>
    <skeleton-joint name="vc3" parent="vc4" x="59" y="58" z="57"/>
    <skeleton-joint name="vc2" parent="vc3" x="56" y="55" z="54"/>
    <skeleton-joint name="vc1" parent="vc2" x="53" y="52" z="51"/>
    <skeleton-joint name="skullbase" parent="vc1" x="50" y="49" z="48"/>
    <skeleton-joint name="l_eyeball_joint" parent="skullbase"/>
    <skeleton-joint name="r_eyeball_joint" parent="skullbase"/>
  </part>
  <part name="Arms">
    <skeleton-joint name="l_sternoclavicular" parent="vt1" y="26" z="24"/>
    <skeleton-joint name="l_acromioclavicular" parent="l_sternoclavicular" y="30" z="28"/>
    <skeleton-joint name="l_shoulder" parent="l_acromioclavicular" x="32" y="36" z="34"/>
    <skeleton-joint name="l_elbow" parent="l_shoulder" x="38" y="40"/>
    <skeleton-joint name="l_wrist" parent="l_elbow" x="44" y="46" z="42"/>
    <skeleton-joint name="r_sternoclavicular" parent="vt1" y="27" z="25"/>
    <skeleton-joint name="r_acromioclavicular" parent="r_sternoclavicular" y="31" z="29"/>
    <skeleton-joint name="r_shoulder" parent="r_acromioclavicular" x="33" y="37" z="35"/>
    <skeleton-joint name="r_elbow" parent="r_shoulder" x="39" y="41"/>
    <skeleton-joint name="r_wrist" parent="r_elbow" x="45" y="47" z="43"/>
  </part>
  <part name="Hands">
    <skeleton-joint name="l_thumb1" parent="l_wrist" x="171" y="173" z="175"/>
    <skeleton-joint name="l_thumb2" parent="l_thumb1" x="177"/>
    <skeleton-joint name="l_thumb3" parent="l_thumb2" x="179"/>
    <skeleton-joint name="l_index0" parent="l_wrist" z="159"/>
    <skeleton-joint name="l_index1" parent="l_index0" x="163" y="165" z="161"/>
    <skeleton-joint name="l_index2" parent="l_index1" z="167"/>
    <skeleton-joint name="l_index3" parent="l_index2" z="169"/>
    <skeleton-joint name="l_middle0" parent="l_wrist" z="147"/>
    <skeleton-joint name="l_middle1" parent="l_middle0" x="151" y="153" z="149"/>
    <skeleton-joint name="l_middle2" parent="l_middle1" z="155"/>
    <skeleton-joint name="l_middle3" parent="l_middle2" z="157"/>
    <skeleton-joint name="l_ring0" parent="l_wrist" z="135"/>
    <skeleton-joint name="l_ring1" parent="l_ring0" x="139" y="141" z="137"/>
    <skeleton-joint name="l_ring2" parent="l_ring1" z="143"/>
    <skeleton-joint name="l_ring3" parent="l_ring2" z="145"/>
    <skeleton-joint name="l_pinky0" parent="l_wrist" z="123"/>
    <skeleton-joint name="l_pinky1" parent="l_pinky0" x="127" y="129" z="125"/>
    <skeleton-joint name="l_pinky2" parent="l_pinky1" z="131"/>
    <skeleton-joint name="l_pinky3" parent="l_pinky2" z="133"/>
    <skeleton-joint name="r_thumb1" parent="r_wrist" x="172" y="174" z="176"/>
    <skeleton-joint name="r_thumb2" parent="r_thumb1" x="178"/>
    <skeleton-joint name="r_thumb3" parent="r_thumb2" x="180"/>
    <skeleton-joint name="r_index0" parent="r_wrist" z="160"/>
    <skeleton-joint name="r_index1" parent="r_index0" x="164" y="166" z="162"/>
    <skeleton-joint name="r_index2" parent="r_index1" z="168"/>
    <skeleton-joint name="r_index3" parent="r_index2" z="170"/>
    <skeleton-joint name="r_middle0" parent="r_wrist" z="148"/>
    <skeleton-joint name="r_middle1" parent="r_middle0" x="152" y="154" z="150"/>
    <skeleton-joint name="r_middle2" parent="r_middle1" z="156"/>
    <skeleton-joint name="r_middle3" parent="r_middle2" z="158"/>
    <skeleton-joint name="r_ring0" parent="r_wrist" z="136"/>
    <skeleton-joint name="r_ring1" parent="r_ring0" x="140" y="142" z="138"/>
    <skeleton-joint name="r_ring2" parent="r_ring1" z="144"/>
    <skeleton-joint name="r_ring3" parent="r_ring2" z="146"/>
    <skeleton-joint name="r_pinky0" parent="r_wrist" z="124"/>
    <skeleton-joint name="r_pinky1" parent="r_pinky0" x="128" y="130" z="126"/>
    <skeleton-joint name="r_pinky2" parent="r_pinky1" z="132"/>
    <skeleton-joint name="r_pinky3" parent="r_pinky2" z="134"/>
  </part>
  <part name="Legs">
    <skeleton-joint name="sacroiliac" parent="HumanoidRoot" x="1" y="2" z="3"/>
    <skeleton-joint name="l_hip" parent="sacroiliac" x="4" y="8" z="6"/>
    <skeleton-joint name="l_knee" parent="l_hip" x="10" y="12"/>
    <skeleton-joint name="l_ankle" parent="l_knee" x="14" y="16"/>
    <skeleton-joint name="l_subtalar" parent="l_ankle" z="18"/>
    <skeleton-joint name="l_midtarsal" parent="l_subtalar" z="20"/>
    <skeleton-joint name="l_metatarsal" parent="l_midtarsal" x="22"/>
    <skeleton-joint name="r_hip" parent="sacroiliac" x="5" y="9" z="7"/>
    <skeleton-joint name="r_knee" parent="r_hip" x="11" y="13"/>
    <skeleton-joint name="r_ankle" parent="r_knee" x="15" y="17"/>
    <skeleton-joint name="r_subtalar" parent="r_ankle" z="19"/>
    <skeleton-joint name="r_midtarsal" parent="r_subtalar" z="21"/>
    <skeleton-joint name="r_metatarsal" parent="r_midtarsal" x="23"/>
  </part>
</mapper-table>
