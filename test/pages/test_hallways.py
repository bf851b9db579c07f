from scene_place_recognition.evaluation.hallways import run_experiment
from scene_place_recognition.pages.hallways import write_hallways


def test_the_report_shows_the_figures_the_stimuli_and_the_curves(tmp_path, open_page):
    experiment = run_experiment(seed=0, templates=6, hallways=5)
    write_hallways(tmp_path / "report.html", experiment)
    page = open_page(tmp_path / "report.html")
    assert page.locator(".tile b").all_inner_texts() == [f"{experiment.main.auc[name][30]:.2f}" for name in "ABC"]
    assert page.locator("img").evaluate_all("images => images.filter(image => image.naturalWidth).length") == 42
    assert page.locator(".plot svg").count() == 5
    assert page.locator(".plot", has_text="B, shuffled groups").count() == 1
