.type f,@function
.set f.num_vgpr, max(1, g.num_vgpr)
.set g.num_vgpr, f.num_vgpr
; Occupancy: occupancy(1, 0, 0, 0, 0, 0, 0)
