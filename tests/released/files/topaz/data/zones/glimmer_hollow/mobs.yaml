# Made up for Coordscope.
spawns:
  17969153:
    template: Cave_Moth
    region:   moth_gallery
  17969154:
    template: Cave_Moth
    region:   [moth_gallery, still_pool]
  17969155:
    template: Stone_Warden
    at:       [12.000, 8.000, -6.000, 192]
  17969156:
    template: Tunnel_Sentry
    path:     [[-10.000, 6.000, 42.000], [-4.000, 7.000, 20.000], [-12.000, 8.000, -4.000]]
  17969157:
    template: Pool_Strider
    circuit:  [[24.000, 9.000, -22.000], [58.000, 9.000, -18.000], [62.000, 9.000, -52.000], [26.000, 9.000, -56.000]]
