"""deploy/, as far as it can be checked with no container engine and no cluster."""

import json
import shutil
import subprocess
import sys
from importlib.metadata import distributions

import kubernetes_validate
import pytest
import yaml
from click.testing import CliRunner

import baraka
from baraka.cli.serve import serve
from baraka.web.settings import Settings
from tests.e2e.dockerfile import build
from tests.e2e.load import attack
from tests.e2e.nginx import DEPLOY, free_port, proxying
from tests.support.server import serving

ROOT = DEPLOY.parent
COMPOSE = yaml.safe_load((DEPLOY / "compose.yaml").read_text())
KUSTOMIZATION = yaml.safe_load((DEPLOY / "kustomization.yaml").read_text())
MANIFESTS = {
    f"{manifest['kind']}/{manifest['metadata']['name']}": manifest
    for file in KUSTOMIZATION["resources"]
    for manifest in yaml.safe_load_all((DEPLOY / file).read_text())
}
POD = MANIFESTS["Deployment/baraka"]["spec"]["template"]["spec"]


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    """Built from only what .dockerignore lets in."""
    context = tmp_path_factory.mktemp("context")
    for line in (ROOT / ".dockerignore").read_text().splitlines():
        if line.startswith("!"):
            source, target = ROOT / line[1:], context / line[1:]
            target.parent.mkdir(exist_ok=True)
            (shutil.copytree if source.is_dir() else shutil.copy)(source, target)
    return build(DEPLOY / "Dockerfile", context, tmp_path_factory.mktemp("image"))


def health_check(image, port):
    environment = image.environment | {"BARAKA_PORT": str(port)}
    command = image.command("HEALTHCHECK")
    return subprocess.run(command, env=environment, capture_output=True, check=False).returncode


def test_the_image_serves_passes_its_health_check_and_stops_cleanly(image, server):
    *command, serve = image.command("CMD")
    assert serve == "serve"
    environment = image.environment | {"BARAKA_HOST": "127.0.0.1", "BARAKA_PORT": "0"}
    with serving(command=command, cwd=image.workdir, **environment) as container:
        request = "POST", "/v1/epsilon/attack", attack("image")
        assert container.send(*request)[1] == server.send(*request)[1]
        assert health_check(image, container.port) == 0
        container.process.terminate()
        assert container.process.wait(60) == 0


def test_the_health_check_fails_on_silence_and_on_an_error(image):
    assert health_check(image, free_port()) == 1
    with proxying({"baraka-1": free_port(), "baraka-2": free_port()}) as unavailable:
        assert health_check(image, unavailable.port) == 1


def test_the_image_holds_only_pinned_packages_and_no_tools(image):
    (packages,) = image.root.glob("opt/*/lib/*/site-packages")
    installed = {found.name: found.version for found in distributions(path=[str(packages)])}
    assert installed.pop("baraka") == baraka.__version__
    pins = set((DEPLOY / "constraints.txt").read_text().split())
    assert {f"{name}=={version}" for name, version in installed.items()} <= pins
    assert "pytest" not in installed


def read_settings(environment):
    with CliRunner().isolation(env=environment):
        return Settings(**serve.make_context("serve", []).params)


def test_the_image_is_not_root_and_listens_where_the_rest_expects(image):
    assert int(image.declared["USER"].split(":")[0]) > 0
    settings = read_settings(image.environment)
    assert (settings.host, settings.port) == ("0.0.0.0", int(image.declared["EXPOSE"]))
    assert POD["containers"][0]["ports"][0]["containerPort"] == settings.port
    replicas = (DEPLOY / "nginx/replicas.conf").read_text()
    for name in COMPOSE["services"]["proxy"]["depends_on"]:
        assert f"server {name}:{settings.port} " in replicas


def test_the_compose_file_fits_its_schema():
    check = [sys.executable, "-m", "check_jsonschema", "--builtin-schema", "vendor.compose-spec"]
    checked = subprocess.run([*check, DEPLOY / "compose.yaml"], capture_output=True, check=False)
    assert checked.returncode == 0, checked.stdout.decode()


def test_compose_publishes_the_proxy_alone():
    assert [name for name, spec in COMPOSE["services"].items() if "ports" in spec] == ["proxy"]


@pytest.mark.parametrize("version", ["1.30", "1.37"])
@pytest.mark.parametrize("name", MANIFESTS)
def test_a_manifest_fits_its_schema(name, version):
    assert kubernetes_validate.validate(MANIFESTS[name], version, strict=True) == version


@pytest.mark.parametrize("name", ["baraka", "baraka-proxy"])
def test_selectors_find_their_pods(name):
    deployment = MANIFESTS[f"Deployment/{name}"]["spec"]
    labels = deployment["template"]["metadata"]["labels"]
    assert deployment["selector"]["matchLabels"] == labels
    assert MANIFESTS[f"Service/{name}"]["spec"]["selector"] == labels
    assert MANIFESTS[f"PodDisruptionBudget/{name}"]["spec"]["selector"]["matchLabels"] == labels


def test_a_pod_has_what_the_server_needs(server):
    (container,) = POD["containers"]
    assert POD["enableServiceLinks"] is False
    assert "/tmp" in [mount["mountPath"] for mount in container["volumeMounts"]]
    for probe in ("startupProbe", "readinessProbe", "livenessProbe"):
        assert server.send("GET", container[probe]["httpGet"]["path"])[0].status == 200


def test_a_replica_is_given_time_to_finish_its_requests():
    (container,) = POD["containers"]
    settings = read_settings({variable["name"]: variable["value"] for variable in container["env"]})
    pause = int(container["lifecycle"]["preStop"]["exec"]["command"][-1])
    assert POD["terminationGracePeriodSeconds"] > pause + settings.graceful_timeout
    grace = COMPOSE["services"]["baraka-1"]["stop_grace_period"]
    assert int(grace.removesuffix("s")) > Settings.graceful_timeout


def test_nginx_runs_on_the_files_of_the_config_map(server):
    files = [DEPLOY / file for file in KUSTOMIZATION["configMapGenerator"][0]["files"]]
    with proxying({"baraka": server.port}, files) as proxy:
        answer = proxy.send("POST", "/v1/epsilon/attack", attack("cluster"))[1]
    assert json.loads(answer)["seed"] == "cluster"
