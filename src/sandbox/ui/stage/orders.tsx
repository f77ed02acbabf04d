import type { JSX } from 'preact';
import { distinctName } from '../../session/names.ts';
import { type StandingOrder, standingOrders } from '../../session/orders.ts';
import { attempt } from '../../state.ts';
import { describeOrder } from '../../wording.ts';
import { type Props, TeamMark } from '../controls.tsx';

const ORDERS_SHOWN = 4;

/** The user's orders in force, each with a way to end it. */
export function Orders({ session }: Props): JSX.Element | null {
  const { scene } = session.run;
  const orders = standingOrders(session.frame.value);
  if (orders.length === 0 || session.atEnd.value) return null;
  function end({ endings }: StandingOrder): void {
    for (const ending of endings) session.send(ending);
    // A command takes effect in the next tick, and until then the order would seem to stand.
    if (!session.playing.value) session.stepBy(1);
  }
  return (
    <section class="offers" aria-label="Orders in force">
      {orders.slice(0, ORDERS_SHOWN).map((each) => (
        <p key={each.agents[0]} class="card prompt">
          <span>
            <TeamMark scene={scene} team={each.team} />{' '}
            {each.order.commanded === 'team' ? each.team : distinctName(scene, each.agents[0])}:{' '}
            <b>{describeOrder(scene, each.order)}</b>
          </span>
          {session.live && (
            <button type="button" onClick={() => attempt(() => end(each))}>
              End the order
            </button>
          )}
        </p>
      ))}
    </section>
  );
}
