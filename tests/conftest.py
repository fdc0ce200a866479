import pytest

from tests.config.server import Server


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="treat a skipped test as failed")
    parser.addoption("--all", action="store_true", help="also start real servers and browsers")


def pytest_collection_modifyitems(config, items):
    """Tests against a real server take most of the time, so they run only when asked for."""
    if _is_quick_run(config):
        config.hook.pytest_deselected(items=[e for e in items if "serve" in e.fixturenames])
        items[:] = [each for each in items if "serve" not in each.fixturenames]


def pytest_terminal_summary(terminalreporter, config):
    if _is_quick_run(config):
        terminalreporter.write_line("Add --all for the tests that start a server or a browser.")


def _is_quick_run(config):
    is_chosen = config.args_source is pytest.Config.ArgsSource.ARGS or config.option.keyword
    return not (is_chosen or config.getoption("--all"))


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
