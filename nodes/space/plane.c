#include "nodes/space/plane.h"

InlayPlanar
inlay_planar_from (InlayIr3 numbers)
{
  return (InlayPlanar){ numbers.at[0], numbers.at[1] };
}

InlayPlanar
inlay_planar_all (InlayIr number)
{
  return (InlayPlanar){ number, number };
}

InlayPlanar
inlay_planar_each (InlayBuilder *b, InlayIr (*function) (InlayBuilder *, InlayIr, InlayIr),
                   InlayPlanar p, InlayPlanar q)
{
  p.x = function (b, p.x, q.x);
  p.y = function (b, p.y, q.y);
  return p;
}

InlayPlanar
inlay_planar_scale (InlayBuilder *b, InlayPlanar p, InlayIr k)
{
  return inlay_planar_each (b, inlay_ir_multiply, p, inlay_planar_all (k));
}

InlayPlanar
inlay_planar_select (InlayBuilder *b, InlayIr condition, InlayPlanar p, InlayPlanar q)
{
  p.x = inlay_ir_emit (b, SELECT, condition, p.x, q.x);
  p.y = inlay_ir_emit (b, SELECT, condition, p.y, q.y);
  return p;
}

InlayIr
inlay_planar_length (InlayBuilder *b, InlayPlanar p)
{
  return inlay_ir_hypot (b, p.x, p.y);
}

InlayPlanar
inlay_planar_direction (InlayBuilder *b, InlayIr degrees)
{
  const InlayIr radians = inlay_ir_radians (b, degrees);

  return (InlayPlanar){ inlay_ir_emit (b, COS, radians), inlay_ir_emit (b, SIN, radians) };
}

InlayPlanar
inlay_planar_along (InlayBuilder *b, InlayPlanar p, InlayPlanar axis)
{
  return (InlayPlanar){
    inlay_ir_mad (b, p.x, axis.x, inlay_ir_multiply (b, p.y, axis.y)),
    inlay_ir_mad (b, p.y, axis.x, inlay_ir_multiply (b, p.x, inlay_ir_negate (b, axis.y))),
  };
}

InlayPlanar
inlay_planar_from_aspect (InlayBuilder *b, InlayIr aspect)
{
  const InlayIr one = inlay_ir_constant (b, 1);
  const InlayIr sane = inlay_ir_clamp (b, aspect, 1e-4f, 1e4f);

  return (InlayPlanar){ inlay_ir_max (b, sane, one),
                        inlay_ir_max (b, inlay_ir_divide (b, one, sane), one) };
}
