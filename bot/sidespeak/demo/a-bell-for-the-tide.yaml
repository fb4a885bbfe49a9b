# An adventure for Spirit of the Islands, for three to five heroes and one long evening or two short ones.
# Send it with /adventure import, then run it from /scene list. Read the note "For the GM" first.
name: A Bell for the Tide

npcs:
  - name: Captain Vane
    background: >-
      The Reef Towns call him a pirate. He was born in the lowest of them, and has watched its streets go under
      a little further at every spring tide.
    aspects: [Scourge of the Reef Towns, Never Refuses a Duel, Afraid of Deep Water]
    skills: {Superb: Weapons, Great: [Intimidation, Sailing], Good: [Alertness, Athletics, Resolve], Fair: [Deceit, Endurance]}
    gear: [Great Sword, Light Armor]
    stunts: [Deck Under the Feet]
    state: {fate-points: 3}
  - {name: Raiders, kind: minions, count: 9, quality: Average}
  - name: The Stowaway
    hidden: true
    background: Wren, fourteen, the bell-keeper's granddaughter. She has the clapper sewn into her coat.
    aspects: [Carries the Clapper, Trusts Nobody in Shoes]
    skills: {Great: Stealth, Good: Weapons}
    gear: [Dagger]
    state: {fate-points: 1}
  - name: Governor Quill
    background: He bought the bell from a thief, and means to charge the Reef Towns for every ringing.
    aspects: [Everything Has a Tariff, Must Be Seen to Be Generous]
    skills: {Great: [Deceit, Resources], Good: [Rapport, Intimidation], Fair: [Resolve, Empathy]}
    state: {fate-points: 3}
  - name: Sergeant Tolley
    aspects: [Three Months from a Pension, Her Mother Lives on the Reef]
    skills: {Good: [Alertness, Guns], Fair: [Endurance, Fists, Resolve], Average: Athletics}
    gear: [Flintlock Pistol, Light Armor]
    state: {fate-points: 2}
  - {name: Turnkeys, kind: minions, count: 4, quality: Fair, leader: Sergeant Tolley}
  - name: Kittiwake
    kind: vehicle
    side: party
    boxes: 4
    speed: Good
    aspects: [More Patch than Sail, Draws Only Four Feet]
    gear: ["Long Nine (1 die, Guns, range 3)"]
  - name: Gannet
    kind: vehicle
    background: Vane's sloop, and all that he owns. He has brought every hand across, and left her on the grapnels.
    aspects: [Rotten Below the Waterline]
    gear: ["Swivel Gun (Guns, range 2)"]
  - name: Lieutenant Ash
    aspects: [Has Never Lost a Prize, Learned the Reef from a Chart]
    skills: {Fair: [Sailing, Leadership], Average: [Alertness, Resolve]}
    state: {fate-points: 1}
  - {name: Gun Crew, kind: minions, count: 3, quality: Fair}
  - name: Tariff
    kind: vehicle
    background: The Governor's revenue cutter.
    speed: Great
    aspects: [Deep in the Keel, Gilded Everywhere]
    gear: ["Heated Shot (1 die, Guns, range 3)"]
    helm: Lieutenant Ash
    crew: [Gun Crew]
  - name: The Undertow
    background: What the bell keeps asleep. It has the shape of whatever it drowned last.
    aspects: [All the Weight of the Sea, Cannot Bear the Bell]
    skills: {Fantastic: Might, Great: [Endurance, Intimidation], Fair: [Alertness, Resolve]}
    stunts: ["Drag Under: It takes hold, and sinks. [+1 stress with Might when attacking]"]
    state: {fate-points: 4}
  - {name: Drowned Men, kind: minions, count: 6, quality: Fair}

scenes:
  - name: Boarded at Dawn
    text: >-
      The Kittiwake is a day out of Port Sable with one crate in her hold, and double pay for not opening it.
      Then the mist grows a bowsprit, and the grapnels come over the rail.
    aspects: [Rolling Swell, Tangled Grapnel Lines]
    hidden: [Powder Kegs Under the Tarpaulin]
    zones: Main Deck; Quarterdeck (1); Rigging (2); Alongside (2)
    cast: {Kittiwake: Main Deck, Gannet: Alongside, Captain Vane: Main Deck, Raiders: Main Deck, The Stowaway: Main Deck}
  - name: The Sable Gaol
    text: >-
      The Governor's men thank you for the cargo, and arrest whoever seems to know what it was. The cells are
      below the waterline. By the stains on the wall, tonight's tide will reach the ceiling.
    aspects: [Water to the Knees, One Lantern]
    hidden: [A Grating Rusted Through]
    zones: Cells; Guardroom (3); Water Gate (1)
    cast: {Sergeant Tolley: Guardroom}
  - name: The Governor's Ball
    text: >-
      Two hundred guests, and above them on a silk rope hangs a green bronze bell with no clapper. The Governor
      will name its price at midnight.
    aspects: [Masks and Manners, Everyone Is Listening]
    hidden: [The Rope Runs to the Balcony]
    zones: Ballroom; Stair (1); Balcony
    cast: {Governor Quill: Stair}
  - name: Out of Port Sable
    text: >-
      First light, and the bell is lashed to the foot of the mast. Between you and the open sea lies the Governor's
      cutter, and there is smoke from her deck where they are heating the shot.
    aspects: [Crowded Anchorage, Sandbars on the Ebb]
    hidden: [A Channel That Is on No Chart]
    zones: Harbour; Harbour Mouth
    cast: {Kittiwake: Harbour, Tariff: Harbour Mouth}
  - name: The Lantern Reef
    text: >-
      The empty belfry stands on the last dry rock. The tide should have turned an hour ago. Out beyond the
      breakers, the sea is slowly standing up.
    aspects: [The Spring Tide, Slick Steps]
    hidden: [The Headstock Is Cracked]
    zones: Shallows; Steps (1); Belfry (2)
    cast: {The Undertow: Shallows, Drowned Men: Steps}

notes:
  - title: For the GM
    text: |
      The crate holds the Tide Bell, stolen from the Lantern Reef. Rung at each spring tide, it keeps the Undertow asleep. The next is tomorrow night. Begin with /session start, and open each scene from /scene list.

      1. Boarded at Dawn. Hand out The Bill of Lading. Have the players go aboard the Kittiwake, from her button on the board, and one take the helm. Vane wants the crate back, and will say why to anyone who beats him fairly. The Stowaway wants it too: /npc reveal brings her out, and she knows The Bell-Keeper's Rhyme. Whoever wins, the Governor's cutter arrives and takes it. Then /scene end.
      2. The Sable Gaol and The Governor's Ball happen at the same hour. Open each in a thread of its own, and name who goes: /scene start name:The Sable Gaol with:… Anyone who breaks out is Wanted in Port Sable for good. Once the Gaol has ended, so that all hear of it: /scene aspect name:Wanted in Port Sable character:… lasts:campaign
      3. Out of Port Sable. Start a conflict, and trade broadsides with the Tariff for an exchange or two. Her first hit sets the deck alight: /hazard strike on:Harbour; Kittiwake stress:1 name:Fire repeat:true. When someone beats it out with a Fair roll, /hazard end. Then end the conflict, and /chase start fleeing:Kittiwake pursuing:Tariff. Lieutenant Ash concedes rather than see the Tariff take a second consequence.
      4. The reef is a day's sail: /scene start name:At Sea. There is time to repair the ship, and for a tinkerer to build something, with whatever tools are aboard. Hand out The Keeper's Sketch.
      5. The Lantern Reef. If the Stowaway sailed with them, /character set character:The Stowaway side:party, and bring her with /scene enter. Start a conflict. The bell needs its clapper and a Great roll of Might to hang. Whoever misses by 3 has a short fall: /hazard fall. Each time that someone rings it: /hazard strike on:The Undertow attack:Superb track:Composure name:The Bell

      If they come too late, the lowest town is lost, and Vane becomes an enemy for good.
  - title: The Bill of Lading
    text: |
      One crate, garden ornament, for His Excellency.
      Not to be opened. Not to be dropped. On no account to be struck.
  - title: The Keeper's Sketch
    text: |
      It took six of us to hang her, and the stair holds two. If I had a tinkerer, I would ask for a geared hoist.
      To build one: /invent name:Bell Hoist cost:Fair effects:+2 Might when lifting
  - title: The Bell-Keeper's Rhyme
    text: |
      Once for the ebb and twice for the flood,
      three times for the sleeper under the mud.
      Miss but a spring and it turns in its bed.
      Miss it again and it sends up its dead.
