<?xml version="1.0" encoding="utf-8"?>
<!-- Made up for the tests: day 200 of a game with a mission in most stages. -->
<savegame saveVersion="4" gameVersion="2.5">
<campaign id="main" credits="-1200"
paid="1"><date day="760939" sec="21600" /><map XVIShowmap="true" /></campaign>
<research><tech id="a" statusResearch="finished" time="5" /><tech id="b" time="400000.000000" /></research>
<bases>
<base idx="0" name="Fish &amp; Chips" baseStatus="working" alienInterest="3.5" radarRange="33" trackingRange="47"><pos x="-10" y="50" />
<buildings><building buildingType="building_lab" /><building buildingType="building_lab" /></buildings></base>
<base idx="1" name="New" baseStatus="working"><pos x="95" y="40" />
<buildings><building buildingType="building_radar" buildingStatus="construction" /></buildings></base>
</bases>
<installations>
<installation idx="0" templateid="radartower" status="working"><pos x="-55" y="55" /></installation>
<installation idx="1" templateid="samsite" status="working"><pos x="-12" y="48" /></installation>
</installations>
<employees type="soldier"><employee baseHired="0" /><employee baseHired="1" /><employee /></employees>
<employees type="scientist"><employee baseHired="0" /></employees>
<employees type="pilot"><employee /></employees>
<aircraft><craft id="craft_drop_firebird" /><craft id="craft_drop_firebird" /><craft id="craft_inter_stiletto" /></aircraft>
<UFOs>
<craft id="craft_ufo_scout" missionid="m1" detected="true" detectionIDX="3"><pos x="-170" y="10" />
<route><point x="-160" y="5" /><point x="-188" y="20" /></route></craft>
<craft id="craft_ufo_harvester" missionid="m2" landed="true" detectionIDX="0"><pos x="-20" y="5" /><route /></craft>
<craft id="craft_ufo_fighter" missionid="m3" landed="true" detectionIDX="2"><pos x="-15" y="52" /></craft>
</UFOs>
<alienBases>
<base idx="0" supply="2" stealth="-3.5"><pos x="60" y="-10" /></base>
<base idx="1" supply="6" stealth="-inf"><pos x="-100" y="60" /></base>
</alienBases>
<interests lastIncreaseDelay="24" lastMissionSpawnedDelay="5" overall="219">
<interest id="none" /><interest id="recon" value="120" /><interest id="baseAttack" value="7" /><interest id="XVI" value="30" />
</interests>
<missions>
<mission IDX="1" id="m0" category="terror" stage="notActive" initialOverallInterest="219"><finalDate day="760940" sec="64800" /></mission>
<mission IDX="2" id="m1" category="recon" stage="comeFromOrbit" initialOverallInterest="215"><finalDate day="0" sec="9" /></mission>
<mission IDX="3" id="m2" category="harvest" stage="harvest" posAssigned="true" initialOverallInterest="215">
<finalDate day="760941" sec="21600" /><pos x="-20" y="5" /></mission>
<mission IDX="4" id="m3" category="intercept" stage="intercept" posAssigned="true" crashed="true" initialOverallInterest="203">
<finalDate day="760946" sec="21600" /><pos x="-15" y="52" /></mission>
<mission IDX="5" id="m4" category="alienBase" stage="baseDiscovered" posAssigned="true" alienbaseIDX="0"><pos x="60" y="-10" /></mission>
</missions>
<messages>
<message type="ufospotted" text="UFO #1 in sight"><date day="760742" sec="100" /></message>
<message type="ufolost" text="UFO #1 is gone"><date day="760742" sec="900" /></message>
<message type="ufospotted" text="UFO #1 in sight"><date day="760743" sec="100" /></message>
<message type="ufospotted" text="OVNI #2, près de la base"><date day="760760" sec="100" /></message>
<message type="ufospotted" text="UFO #3 in sight"><date day="760938" sec="100" /></message>
</messages>
<stats missions="90" missionsWon="4" UFOsDetected="5" />
<nations>
<nation id="europe"><month IDX="1" happiness="0.900000" /><month IDX="0" happiness="0.600000" XVI="2" /></nation>
<nation id="asia"><month IDX="0" happiness="0.400000" /></nation>
</nations>
</savegame>
