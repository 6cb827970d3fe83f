"""The source of a vote, the ballot of a show of hands, and whether the stage is in sight"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

# Hands were the second vote once the first had been shown.
_HANDS_AFTER_SHOW_VOTES = """
UPDATE hands SET ballot = 2 WHERE EXISTS (
    SELECT 1 FROM ballot_steps AS steps
    WHERE steps.round_id = hands.round_id AND steps.turn = hands.turn AND steps.step != 'first'
)
"""


def upgrade() -> None:
    op.add_column(
        "votes", sa.Column("source", sa.String(20), nullable=False, server_default="devices")
    )
    op.add_column(
        "rooms", sa.Column("stage_hidden", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("hands", sa.Column("ballot", sa.Integer(), nullable=False, server_default="1"))
    op.execute(_HANDS_AFTER_SHOW_VOTES)
    with op.batch_alter_table("hands") as table:
        table.alter_column("ballot", server_default=None)
        table.drop_constraint("pk_hands", type_="primary")
        table.create_primary_key("pk_hands", ["round_id", "turn", "ballot", "said"])
