from django.apps import AppConfig
from django.db.models.signals import post_migrate

from campaigns.log.guard import install_guard


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        post_migrate.connect(install_guard, sender=self)
