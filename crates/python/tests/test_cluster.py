import ipaddress
import shutil
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from twenty48 import Player, PlayerError, arena


@pytest.fixture(scope="module")
def cluster():
    # Sockets' paths must be short, which pytest's folders are not.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", home)
        patch.setenv("RAY_TMPDIR", home)
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.setenv("RAY_AUTH_MODE", "token")
        # Despite its name, this keeps Ray on loopback on every system. It is read at import.
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        import ray
        from ray.cluster_utils import Cluster

        # Even with reports off, that process tells Ray's makers so, and asks the clouds' metadata addresses.
        patch.setattr("ray._private.node.Node.start_api_server", lambda *_, **__: None)
        # By default a node is given up only after half a minute.
        soon = {"health_check_initial_delay_ms": 0, "health_check_period_ms": 500, "health_check_failure_threshold": 4}
        cluster = Cluster(initialize_head=True, connect=True, head_node_args={"_system_config": soon})
        try:
            cluster.add_node()
            yield cluster
        finally:
            ray.shutdown()
            cluster.shutdown()


def wait_for(look):
    deadline = time.monotonic() + 120
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def descendants(facts):
    """What `facts` gives for each process of the cluster. Some end while they are asked."""
    found = []
    for process in psutil.Process().children(recursive=True):
        try:  # noqa: SIM105
            found += facts(process)
        except psutil.Error:
            pass
    return found


def players():
    return descendants(lambda process: [process] if "ray::play_on_ray" in " ".join(process.cmdline()) else [])


def test_two_nodes_give_the_command_lines_scores_despite_lost_workers(cluster, root, tmp_path, command_line):
    games = 32
    weights, results = tmp_path / "mine.safetensors", tmp_path / "results.jsonl"
    shutil.copy(root / "crates/neural/embedded.safetensors", weights)

    def finished():
        return results.read_text().count('"score"') if results.exists() else 0

    with ThreadPoolExecutor() as threads:
        player = Player(weights=weights, depth=3)
        run = threads.submit(
            arena, player, games, seed=5, max_moves=1500, cluster=True, results=results, records=tmp_path
        )
        victims = wait_for(lambda: finished() > 0 and len(busy := players()) == 2 and busy)
        assert len({victim.ppid() for victim in victims}) == 2
        # The workers that take over must get the weights from the cluster.
        weights.unlink()
        for victim in victims:
            victim.kill()
        assert not run.done()
        result = run.result(240)
    assert result.scores == command_line(f"arena --depth 3 --games {games} --seed 5 --max-moves 1500")["scores"]
    assert finished() == len(list(tmp_path.glob("*.2048"))) == games


def first_legal(board):
    return board.legal_moves()[0]


def test_the_games_of_a_lost_node_are_played_again(cluster, tmp_path):
    node = cluster.add_node()
    doomed, stuck = node.node_id, tmp_path / "stuck"

    def stalling(board):
        import ray

        if ray.get_runtime_context().get_node_id() == doomed:
            stuck.touch()
            time.sleep(600)
        while not stuck.exists():
            time.sleep(0.01)
        return board.legal_moves()[0]

    with ThreadPoolExecutor() as threads:
        run = threads.submit(arena, stalling, 12, cluster=True)
        wait_for(stuck.exists)
        cluster.remove_node(node, allow_graceful=False)
        assert run.result(240).scores == arena(first_legal, 12).scores


def test_weights_from_the_trainer_are_used_in_place(cluster, root, command_line):
    weights = root / "crates/network/tests/data/whole-v1.safetensors"
    result = arena(Player(weights=weights, depth=1), cluster=True)
    assert result.scores == command_line("arena --depth 1 --weights", weights)["scores"]


def test_a_function_and_its_fault_cross_the_cluster(cluster):
    # The workers cannot import this module, so its own functions would not reach them.
    assert arena(lambda board: board.legal_moves()[0], 300, cluster=True).scores == arena(first_legal, 300).scores
    with pytest.raises(PlayerError, match="no move within") as caught:
        arena(lambda board: time.sleep(600), 1, seed=8, cluster=True, timeout=0.05)
    assert caught.value.seed == 8
    assert "<lambda>" in str(caught.value.__cause__)


def test_the_cluster_is_on_loopback_alone(cluster):
    sockets = descendants(lambda process: process.net_connections())
    addresses = {
        ipaddress.ip_address(end.ip.removeprefix("::ffff:"))
        for socket in sockets
        for end in (socket.laddr, socket.raddr)
        if end
    }
    assert addresses
    assert all(address.is_loopback for address in addresses), addresses
