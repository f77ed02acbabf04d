/**
 * The names that format 1 began with. Stored scenes rely on defining one of these to change the game's own, so they never
 * make way. The list is closed: a name added to it would change what a stored scene with that name of its own means.
 */
export const RESERVED_NAMES = {
  roles: 'guardian medic police rifleman scout sentry sniper',
  weapons: 'carbine pistol rifle silencedSmg sniperRifle',
  states: `ALERT COMBAT DEAD GUARD IDLE INTERACTING KNOCK SCRIPT STANDBY ambush angler bait fight flank fleeingToTrap
    luring lurking melee retreat searching stalking standing support suppress watchful`,
  schedules: `advance awaitTrap backAway blockEntry bound breakSight challenge changeCover charge closeIn coverPartner
    coverWithdrawal diveForCover drawOff drawThemOn dropBack fallBack fireFromCover followLeader followScript
    giveGround goToJob goWhereTold headForGoal healAlly heavyPunch holdAngle holdFront investigate joinWard keepAim
    keepRear keepWatch kick kneelAndShoot leadIntoTrap leaveFlankedCover lieInWait lieLow openDoor outflank patrol
    pickLock pinDown punch pursue reload returnToPost reviveAlly runForExit search setUpAmbush shoot showSelf
    sidestep stalk stand standBy standGuard takeCover takeDown takeFront takePerch takePost takeVantage taunt
    watchForMore work workForward`,
  conditions: `alarm alerted allyDown allyHurt atLock atObjective atPost atWork carrying coverStale dead enemyClose
    enemyInGoodRange enemyInRange enemyInReach enemyNear enemyShielded flanked goalDefend goalEliminate goalEscape
    goalHeist hasJob hasMedkit hasObjective hasPatrol hasShield heardNoise heavyDamage holdsPost inContact inCover
    isLeader justWon knocked knowEnemy lostEnemy lowHealth lowMagazine magazineEmpty matesEngaged nearWard newEnemy
    newJob newObjective newOrder noticed orderFollow orderGoTo orderGuard orderHold orderUse ordered outOfAmmo
    outOfStation outgunned partAmbush partAngler partBait partFlank partSearchLead partSearchWing partStalker
    partSupport partSuppress patientExposed sawBody scripted seeEnemy sneaking squadSaysGo stanceAllOut
    stanceAttack stanceDefend stanceFlee suspicious tookDamage underFire vaultOpened`,
  tasks: `acquire cover creepTo crouch dropSuspicion duck expect face findCover findSpot finishOrder fireBurst fireLow
    followScript hide jogTo keepWatch leaveSpot lookAround march nextPatrolStop peek play pushTo reload runTo say
    shout sidestep slipTo strike suppress topUp use wait walkTo`,
  actions: 'callContact cheerIfWon dropEverything dropLock reportEnemies',
};
