# An adventure for Spirit of the Islands, for three to five heroes and one long evening or two short ones.
# Send it with /adventure import, then run it from /gm. Read the note "For the GM" first.
name: A Bell for the Tide
game: Spirit of the Islands

npcs:
  - name: Captain Vane
    description: A tall, barefoot man in a salt-stained coat, with a sword as long as an oar.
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
    description: A thin girl in a coat that is far too heavy on one side.
    hidden: true
    side: party
    background: Wren, fourteen, the bell-keeper's granddaughter. She has the clapper sewn into her coat.
    aspects: [Carries the Clapper, Trusts Nobody in Shoes]
    skills: {Great: Stealth, Good: Weapons}
    gear: [Dagger]
    state: {fate-points: 1}
  - name: Governor Quill
    description: A small man in a gold mask, who counts the guests as he greets them.
    background: He bought the bell from a thief, and means to charge the Reef Towns for every ringing.
    aspects: [Everything Has a Tariff, Must Be Seen to Be Generous]
    skills: {Great: [Deceit, Resources], Good: [Rapport, Intimidation], Fair: [Resolve, Empathy]}
    state: {fate-points: 3}
  - name: Sergeant Tolley
    description: A grey-haired woman with wet boots, who keeps looking at the water.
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
    description: A young officer with a spotless uniform and a brand-new chart.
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
    description: A wave as tall as the belfry, with a face in it.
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
    gm-notes: |
      Vane wants the crate, and says why to anyone who beats him fairly. A Good Alertness roll finds the Stowaway: reveal her under NPCs. She knows the rhyme.
      Before the fight, have the players go aboard the Kittiwake, with one at the helm.
      Whoever wins, the Governor's cutter arrives and takes the crate. End the scene. Then make two threads, open /gm in each, and tap Next scene: one is the Gaol, and the other the Ball.
      If you would rather not split the party, play just one of them here.
    handouts: [The Bill of Lading, The Bell-Keeper's Rhyme]
    calls: [Alertness vs Good]
    conflict: physical
  - name: The Sable Gaol
    text: >-
      The Governor's men thank you for the cargo, and arrest whoever seems to know what it was. The cells are
      below the waterline. By the stains on the wall, tonight's tide will reach the ceiling.
    aspects: [Water to the Knees, One Lantern]
    hidden: [A Grating Rusted Through]
    zones: Cells; Guardroom (3); Water Gate (1)
    cast: {Sergeant Tolley: Guardroom}
    gm-notes: |
      The prisoners can force the grating with Might, or win over Tolley, whose mother lives on the reef.
      Add 1 to The Tide Rises after each failed roll. When it is full, tap Cold Water.
      This happens at the same hour as the Ball.
      Once this scene has ended, give each escaper the aspect Wanted in Port Sable, for the whole campaign.
    calls: [Investigation vs Fair, Might vs Good]
    hazards: [{name: Cold Water, on: Cells, stress: 2}]
    counters: [{name: The Tide Rises, boxes: 4}]
    next: [Out of Port Sable]
  - name: The Governor's Ball
    text: >-
      Two hundred guests, and above them on a silk rope hangs a green bronze bell with no clapper. The Governor
      will name its price at midnight.
    aspects: [Masks and Manners, Everyone Is Listening]
    hidden: [The Rope Runs to the Balcony]
    zones: Ballroom; Stair (1); Balcony
    cast: {Governor Quill: Stair}
    gm-notes: |
      The heroes can shame Quill into giving up the bell, or lower it from the balcony while he talks. Add 1 to Midnight after each failed roll.
      When it is full, he names a price that nobody can pay, and they must grab the bell and run.
      A Fair Empathy roll shows that he must be seen to be generous. This happens at the same hour as the Gaol.
    calls: [{skill: Empathy, vs: Fair, secret: true}, Stealth vs Good]
    counters: [{name: Midnight, boxes: 4}]
    conflict: social
    next: [Out of Port Sable]
  - name: Out of Port Sable
    text: >-
      First light, and the bell is lashed to the foot of the mast. Between you and the open sea lies the Governor's
      cutter, and there is smoke from her deck where they are heating the shot.
    aspects: [Crowded Anchorage, Sandbars on the Ebb]
    hidden: [A Channel That Is on No Chart]
    zones: Harbour; Harbour Mouth
    cast: {Kittiwake: Harbour, Tariff: Harbour Mouth}
    gm-notes: |
      Start the conflict, and trade broadsides for an exchange or two. When the Tariff first hits, tap Fire. Then end the conflict and start a chase, with the Kittiwake fleeing from the Tariff.
      Stop the fire when someone beats it out with a Fair roll. Ash concedes before the Tariff takes a second consequence.
    calls: [Athletics vs Fair]
    hazards: [{name: Fire, on: [Harbour, Kittiwake], stress: 1, repeat: true}]
    conflict: physical
    next: [At Sea]
  - name: At Sea
    text: >-
      Port Sable sinks astern. The reef is a day's sail away, and for the first time since dawn yesterday nobody is
      chasing you.
    aspects: [A Fair Wind]
    cast: [Kittiwake]
    gm-notes: |
      This is a quiet scene. Let the party rest and repair the ship. Hand out the sketch, so that a tinkerer can build the hoist.
      Ask each player what their character thinks about on watch. It is a good moment for a compel.
    handouts: [The Keeper's Sketch]
    next: [The Lantern Reef]
  - name: The Lantern Reef
    text: >-
      The empty belfry stands on the last dry rock. The tide should have turned an hour ago. Out beyond the
      breakers, the sea is slowly standing up.
    aspects: [The Spring Tide, Slick Steps]
    hidden: [The Headstock Is Cracked]
    zones: Shallows; Steps (1); Belfry (2)
    cast: {The Undertow: Shallows, Drowned Men: Steps}
    gm-notes: |
      Start the conflict. Hanging the bell takes a Great roll of Might. Whoever misses by 3 has a short fall. Each time that someone rings it, tap The Bell.
      If the Stowaway sailed with them, bring her on: she has the clapper.
      If the clock fills first, the lowest town is lost, and Vane is their enemy for good.
      Afterwards, award an advance and end the session.
    calls: [Might vs Great]
    hazards: [{name: The Bell, on: The Undertow, attack: Superb, track: Composure}]
    counters: [{name: The Town Floods, boxes: 6, tick: exchange}]
    conflict: physical

notes:
  - title: For the GM
    text: |
      The crate holds the Tide Bell, which was stolen from the Lantern Reef. Rung at each spring tide, it keeps the Undertow asleep. The next spring tide is tomorrow night.

      Type /gm, start the session, and tap Next scene to start Boarded at Dawn. During each scene, /gm shows your notes for it and a button for everything that is prepared.

      1. Boarded at Dawn. Raiders want the crate, and then the Governor takes it.
      2. The Sable Gaol and The Governor's Ball. The party splits, and each group plays in a thread of its own.
      3. Out of Port Sable. A broadside, a fire and a chase.
      4. At Sea. Time to rest, repair and invent.
      5. The Lantern Reef. The heroes must hang the bell and ring it before the town floods.
  - title: The Bill of Lading
    text: |
      One crate, garden ornament, for His Excellency.
      Not to be opened. Not to be dropped. On no account to be struck.
  - title: The Keeper's Sketch
    text: |
      It took six of us to hang her, and the stair holds two. If I had a tinkerer, I would ask for a geared hoist.
      (A tinkerer can invent a Bell Hoist. Its cost is Fair, and its effect is “+2 Might when lifting”.)
  - title: The Bell-Keeper's Rhyme
    text: |
      Once for the ebb and twice for the flood,
      three times for the sleeper under the mud.
      Miss but a spring and it turns in its bed.
      Miss it again and it sends up its dead.

# Ready-made characters, which the players take with /character claim.
heroes:
  - name: Bran Ironwake
    description: A fighter who is always first over the rail.
    people: Human
    homeland: The Cinder Keys
    aspects:
      homeland: [Born on a Burning Shore, Every Port Has a Cousin]
      training: [Raised in the Powder Room, Learned to Lose Early]
      profession: [First Over the Rail, Sworn to the Kittiwake]
      other: [My Mother's Cutlass, Too Stubborn to Drown, Nobody Touches the Crew, Bad at Cards]
    skills:
      Superb: [Weapons]
      Great: [Alertness, Endurance]
      Good: [Athletics, Fists, Might]
      Fair: [Intimidation, Resolve, Sailing, Guns]
      Average: [Leadership, Survival, Rapport, Gambling, Stealth]
    gear: [Sword, Light Armor, Flintlock Pistol]
    stunts:
      - name: Cleaving Blow
        text: All his weight behind one cut.
        effects: [+2 stress with Weapons, once per scene]
      - Born in the Shrouds
      - Answer in Steel
  - name: Sefa Tidecaller
    description: A singer whose songs are magic.
    people: Human
    homeland: The Bell Atolls
    talents: [somatic magus]
    aspects:
      homeland: [Daughter of the Bell Divers, The Sea Keeps Its Debts]
      training: [Sang Before She Spoke, Expelled from the Choir]
      profession: [Shantywoman of the Kittiwake, Knows a Verse for That]
      other: [Breathes Water, Can't Leave a Quarrel Alone, Barefoot Everywhere, Owes the Harbourmaster]
    wild-talents: [Breathes Water]
    skills:
      Superb: [Art]
      Great: [Mystic Lore, Rapport]
      Good: [Athletics, Empathy, Resolve]
      Fair: [Alertness, Sailing, Survival, Contacting]
      Average: [Endurance, Fists, Deceit, Academics, Stealth]
    gear: [Dagger]
    state:
      pieces: [Hauling Song, Lullaby for a Gale]
  - name: Odile Marrow
    description: A painter whose pictures come true.
    people: Human
    homeland: Lantern Quay
    talents: [physical magus]
    aspects:
      homeland: [Heir to a Bankrupt House, City Manners]
      training: [Ground Pigments for a Tyrant, Reads Everything]
      profession: [Painter of Figureheads, Charts That Come True]
      other: [Ink to the Elbows, Seasick Again, An Eye for a Lie, One More Brushstroke]
    skills:
      Superb: [Mystic Lore]
      Great: [Art, Academics]
      Good: [Investigation, Resolve, Empathy]
      Fair: [Crafts, Resources, Deceit, Athletics]
      Average: [Alertness, Endurance, Rapport, Weapons, Contacting]
    gear: [Rapier, Box of Paints]
    languages: [Old Chartwright]
    state:
      pieces: [Study of a Calm Sea, Portrait of a Coward, The Unbroken Mast]
  - name: Tock Fennimore
    description: An inventor with a pistol and a clockwork gull.
    people: Human
    homeland: Gearhaven
    talents: [tinkerer]
    aspects:
      homeland: [Gearhaven Born and Wound, Distrusts Anything That Sings]
      training: [Apprenticed to a Clock Tower, Nine Fingers]
      profession: [Ship's Artificer, It Worked on the Bench]
      other: [Pockets Full of Springs, Stand Well Back, Names Every Invention, Never Sleeps]
    skills:
      Superb: [Tinkerer]
      Great: [Guns, Crafts]
      Good: [Resources, Academics, Weapons]
      Fair: [Alertness, Athletics, Burglary, Endurance]
      Average: [Resolve, Sailing, Investigation, Stealth, Sleight of Hand]
    gear: [Tinker's Pistol, Grenade, Burglar Alarm]
    companions:
      - name: Cog the Brass Gull
        quality: Fair
        skills: {Fair: [Alertness], Average: [Athletics]}
        attached: true
