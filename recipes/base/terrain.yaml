description: The terrains that the built-in recipes share.

terrains:
  deep_water: {tile: chasm, color: "#3d7fb8"}
  lava: {tile: chasm, color: "#e8641e"}

  shallows: {tile: water, color: "#a9d3e6"}
  mud: {tile: water, color: "#bfa67e"}

  ash: {tile: floor, color: "#d4d0cc"}
  bones: {tile: floor, color: "#e0dcc0"}
  bridge: {tile: floor, color: "#d9b173"}
  carpet: {tile: floor, color: "#dfa29c"}
  flagstones: {tile: floor, color: "#e6e2d8"}
  fungus: {tile: floor, color: "#dfcbe4"}
  grass: {tile: floor, color: "#b9dc9c"}
  moss: {tile: floor, color: "#a9cdab"}
  rubble: {tile: floor, color: "#cfc7ba"}
  sand: {tile: floor, color: "#f2dc9b"}
  straw: {tile: floor, color: "#ecd27a"}

  crystal: {tile: pillar, color: "#8fd8e8"}
  mushroom: {tile: pillar, color: "#a565b5"}
  statue: {tile: pillar, color: "#b4b9c2"}
  table: {tile: pillar, color: "#a9743f"}
  tomb: {tile: pillar, color: "#8f8aa0"}
  tree: {tile: pillar, color: "#5a9e56"}

  masonry: {tile: rock, color: "#8d877e"}
