from referee.judge import Judge
from referee.sheet import RoundEnd
from vision import Frame, Reader, open_source
from vision.traces import read_trace, trace_of


def timed_calls(observations):
    judge = Judge()
    return [(observation.t, entry) for observation in observations for entry in judge.consider(observation)]


def test_a_trace_replays_to_the_very_same_calls_and_is_far_smaller_than_its_film(film, tmp_path):
    with open_source(str(film)) as frames:
        observations = list(map(Reader().observe, [Frame(-1, None), *frames]))
    (trace := tmp_path / "trace.npz").write_bytes(trace_of(observations))
    calls = timed_calls(observations)
    assert isinstance(calls[-1][1], RoundEnd)
    assert timed_calls(read_trace(trace)) == calls
    assert trace.stat().st_size < film.stat().st_size / 5
