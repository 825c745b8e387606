from tests.studio.conftest import browser, page, studio

__all__ = ["browser", "page", "studio"]
