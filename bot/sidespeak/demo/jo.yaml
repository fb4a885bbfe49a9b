name: Jo
homeland: Saskatchewan
aspects:
  background: [Born in a Barnstormer's Barn, Seven Older Brothers]
  war: [Lied About My Age, Never Leave a Wingman]
  novel: [Any Landing Will Do, The Baroness Owes Me a Plane]
  guest: [Hold My Goggles, Reads Weather Like Print, Cannot Pass Up a Dare, Amadou Patches Me Up]
skills:
  Superb: [Pilot]
  Great: [Alertness, Guns]
  Good: [Athletics, Engineering, Fists]
  Fair: [Drive, Endurance, Rapport, Resolve]
  Average: [Contacting, Gambling, Leadership, Stealth, Survival]
gear: [Pistol, Flying Jacket]
languages: [English]
stunts:
  - "Deflection Shot: She aims where it is going to be. [+2 Guns; once per scene]"
companions:
  - {name: Grease, quality: Average, skills: Engineering, scope: physical, attached: true}
