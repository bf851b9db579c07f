from scene_place_recognition.recognition.model_file import load_model


def test_builds_the_model_that_places_train_builds(ros, robot_bag, tmp_path):
    labels = tmp_path / "labels.csv"
    labels.write_text("start,end,place\n0,20,café\n20,40,会议室\n", encoding="utf-8")
    parameters = {"recordings": robot_bag, "labels": labels, "model": tmp_path / "node.npz", "preset": "paper"}
    builder = ros.run_node("model_builder_node", {**parameters, "window": 4})
    flags = ["--labels", labels, "--preset", "paper", "--window", 4]
    train = ros.run("places", "train", robot_bag, "-o", tmp_path / "train.npz", *flags)

    assert (builder.wait(), train.wait()) == (0, 0), builder.log + train.log
    built, trained = load_model(tmp_path / "node.npz"), load_model(tmp_path / "train.npz")
    assert built.places == ("café", "会议室") and built.settings.window == 4
    assert built.identity == trained.identity
    assert "node.npz" in builder.log


def test_bad_input_gets_one_line_and_leaves_the_model(ros, robot_bag, tmp_path):
    model = tmp_path / "model.npz"
    model.write_text("precious")
    cases = {
        "set the parameter `recordings`": {"model": model},
        "nowhere": {"recordings": [str(robot_bag), "nowhere"], "model": model},
        "~labels.csv": {"recordings": robot_bag, "model": model, "labels": "~labels.csv"},
        "preset must be among": {"recordings": robot_bag, "model": model, "preset": "best"},
    }
    programs = {cause: ros.run_node("model_builder_node", parameters) for cause, parameters in cases.items()}
    for cause, program in programs.items():
        assert program.wait() == 1
        assert len(program.log.splitlines()) == 1 and cause in program.log, program.log
    assert model.read_text() == "precious"
