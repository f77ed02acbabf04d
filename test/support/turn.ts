/** Turns places and directions about the y axis: [x, z] or [x, y, z], rounded as someone who wrote them would. */
export function turner(degrees, decimals = 12) {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
  const turnFlat = (x, z) => [x * cos - z * sin, x * sin + z * cos].map((value) => Number(value.toFixed(decimals)));
  return (place) => {
    const [x, z] = turnFlat(place[0], place.at(-1));
    return place.length === 2 ? [x, z] : [x, place[1], z];
  };
}

const PLACES = ['at', 'from', 'to', 'step', 'facing', 'patrol', 'approaches', 'walkTo', 'runTo'];

/** A scene's source, with all that is in it turned about the origin. It has no boxes and no mesh. */
export function turnScene(source, degrees, decimals) {
  const turn = turner(degrees, decimals);
  const visit = (value, key) => {
    if (Array.isArray(value) && typeof value[0] === 'number') return PLACES.includes(key) ? turn(value) : value;
    if (Array.isArray(value)) return value.map((entry) => visit(entry, key));
    if (typeof value !== 'object') return value;
    return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, visit(field, name)]));
  };
  const turned = visit(source);
  const along = turner(degrees)([1, 0]);
  for (const list of ['floors', 'rooms', 'props']) for (const shape of turned.level[list] ?? []) shape.along = along;
  return turned;
}
