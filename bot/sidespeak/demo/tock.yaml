name: Tock Fennimore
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
