"""The log is the truth about a campaign. Tokens open it, and everything else here is a cache of it."""

from django.db import models


class CampaignQuerySet(models.QuerySet["Campaign"]):
    def whole(self) -> "CampaignQuerySet":
        return self.filter(moving=None)


class Campaign(models.Model):
    id = models.CharField(primary_key=True, max_length=36)
    created_at = models.DateTimeField(auto_now_add=True)
    # Set while it is imported or deleted, which takes many transactions. Meanwhile it reads as if it were not there.
    moving = models.TextField(null=True)  # noqa: DJ001

    objects = CampaignQuerySet.as_manager()

    def __str__(self) -> str:
        return self.id


class Event(models.Model):
    pk = models.CompositePrimaryKey("campaign", "seq")
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, db_index=False)
    seq = models.PositiveBigIntegerField()
    salt = models.TextField()
    # Text, not JSON: the digest is of these very characters, and jsonb reorders keys.
    body = models.TextField()
    digest = models.TextField()
    hash = models.TextField()

    # The streams that it is found by: the check that it belongs to or was caused by, and the sheet that it changes.
    check_id = models.TextField(null=True)  # noqa: DJ001
    character_id = models.TextField(null=True)  # noqa: DJ001

    # Outside the hashed body, and in no export. A command's receipt is on its last event.
    seed = models.TextField(null=True)  # noqa: DJ001
    command_id = models.TextField(null=True)  # noqa: DJ001
    command_digest = models.TextField(null=True)  # noqa: DJ001
    reply = models.TextField(null=True)  # noqa: DJ001

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "command_id"],
                condition=models.Q(command_id__isnull=False),
                name="command_acts_once",
            )
        ]
        indexes = [
            models.Index(
                fields=["campaign", "check_id", "seq"], condition=models.Q(check_id__isnull=False), name="check_stream"
            ),
            models.Index(
                fields=["campaign", "character_id", "seq"],
                condition=models.Q(character_id__isnull=False),
                name="character_stream",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.campaign_id} #{self.seq}"


class Token(models.Model):
    """One device's way into a seat. Whether it still opens it is for the log to say."""

    digest = models.CharField(primary_key=True, max_length=64)
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE)
    seat = models.TextField()
    generation = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.campaign_id} seat {self.seat}"


class Snapshot(models.Model):
    """A table as it stood at one event, so that opening it does not fold the whole log."""

    campaign = models.OneToOneField(Campaign, primary_key=True, on_delete=models.CASCADE)
    layout = models.TextField()
    seq = models.PositiveBigIntegerField()
    hash = models.TextField()
    name = models.TextField()
    table = models.TextField()

    def __str__(self) -> str:
        return self.campaign_id


class Installation(models.Model):
    """One row, by which a process learns whether its secret key is the one that signed this database's links."""

    key_digest = models.TextField()

    def __str__(self) -> str:
        return self.key_digest


class Bookmark(models.Model):
    """How far into the log a campaign's summaries and postings reach."""

    campaign = models.OneToOneField(Campaign, primary_key=True, on_delete=models.CASCADE)
    layout = models.TextField()
    seq = models.PositiveBigIntegerField(default=0)
    memory = models.TextField(default="{}")
    # Replaced by every write, so that of two writers who read the same one, only the first gets through.
    stamp = models.TextField()

    def __str__(self) -> str:
        return f"{self.campaign_id} #{self.seq}"


class CheckSummary(models.Model):
    """One check, folded. `number` counts a campaign's checks from 0, private ones too, so it is never shown."""

    pk = models.CompositePrimaryKey("campaign", "number")
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, db_index=False)
    number = models.PositiveBigIntegerField()
    check_id = models.TextField()
    declared_at = models.DateTimeField()
    summary = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "check_id"], name="summary_of_check")]
        indexes = [models.Index(fields=["campaign", "declared_at", "number"], name="summary_by_date")]

    def __str__(self) -> str:
        return f"{self.campaign_id} check {self.check_id}"


class Posting(models.Model):
    """Which checks, of one block of numbers, a search term finds: a bit for each."""

    pk = models.CompositePrimaryKey("campaign", "term", "block")
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, db_index=False)
    # Bytes, which both databases sort alike whatever their locale.
    term = models.BinaryField()
    block = models.PositiveIntegerField()
    bits = models.BinaryField()

    def __str__(self) -> str:
        return f"{self.campaign_id} {self.term!r} {self.block}"
