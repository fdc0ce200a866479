import pytest

from tests.config.server import Server


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="treat a skipped test as failed")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _refuse_skip((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _refuse_skip((yield), collector.config)


def _refuse_skip(report, config):
    if report.skipped and not hasattr(report, "wasxfail") and config.getoption("--fail-on-skip"):
        report.outcome, report.longrepr = "failed", f"No test may be skipped: {report.longrepr}"
    return report


@pytest.fixture(scope="module")
def serve(tmp_path_factory):
    """Starts `particulars serve` with its own data, and stops it after the module's tests."""
    servers = []

    def start(*arguments, data=None, folder=None, **environment):
        data = data or tmp_path_factory.mktemp("data")
        servers.append(Server(data, arguments, environment, folder))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
