"""What Projet Epsilon's moves have in common."""

from baraka.core.fight import move
from baraka.core.refusal import RuleViolation
from baraka.systems.epsilon.actions.fields import ActionFields
from baraka.systems.epsilon.attack.resolve import dodge_obstacle, down_obstacle
from baraka.systems.epsilon.fight.scene import Scene


class Move(move.Move[Scene, ActionFields]):
    def obstacle(self, scene: Scene) -> RuleViolation | None:
        actor = scene.combatants[self.seat]
        return down_obstacle(actor) or dodge_obstacle(actor)
