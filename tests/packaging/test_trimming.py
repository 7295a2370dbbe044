from contextlib import suppress

import pytest

import trimming


@pytest.mark.parametrize(
    "place",
    [
        "PySide6/Qt/lib/libQt6Charts.so.6",
        "PySide6/Qt6Quick3DUtils.dll",
        "PySide6/Qt/lib/QtGraphs.framework/Versions/A/QtGraphs",
        "PySide6/Qt/plugins/platforminputcontexts/libqtvirtualkeyboardplugin.so",
        "libreadline.so.8",
    ],
)
def test_a_gpl_only_file_fails_the_build(place):
    with pytest.raises(SystemExit, match="GPL"):
        trimming.refuse_gpl([(place, "", "BINARY")])


@pytest.mark.parametrize(
    ("place", "unused"),
    [
        ("PySide6/Qt/translations/qtbase_zh_TW.qm", False),
        ("PySide6/translations/qtbase_de.qm", True),
        ("PySide6/Qt/resources/locales/zh-CN.pak", False),
        ("PySide6/translations/qtwebengine_locales/en-US.pak", False),
        ("PySide6/translations/qtwebengine_locales/fr.pak", True),
        ("PySide6/Qt/plugins/platforminputcontexts/libibusplatforminputcontextplugin.so", False),
        ("assessor/resources/translations/zh_CN.po", False),
        ("babel/locale-data/zh_Hant_TW.dat", False),
        ("qtawesome/fonts/materialdesignicons6-webfont-6.9.96.ttf", False),
        ("qtawesome/fonts/codicon-0.0.36.ttf", True),
        ("PySide6/plugins/imageformats/qsvg.dll", False),
        ("PySide6/Qt/plugins/imageformats/libqtiff.so", True),
        ("matplotlib/mpl-data/fonts/ttf/DejaVuSans.ttf", False),
        ("matplotlib/mpl-data/fonts/ttf/STIXGeneral.ttf", True),
        ("publicsuffixlist/public_suffix_list.dat", False),
    ],
)
def test_trimming_keeps_chinese_and_what_the_program_reads(place, unused):
    assert trimming.is_unused(place) == unused


def test_a_link_fails_the_build(tmp_path):
    (tmp_path / "file").touch()
    trimming.refuse_unfit_for_fat(tmp_path)
    with suppress(OSError):
        (tmp_path / "link").symlink_to("file")
    if not (tmp_path / "link").is_symlink():
        pytest.skip("this user cannot make links, nor can Wine")
    with pytest.raises(SystemExit, match="link"):
        trimming.refuse_unfit_for_fat(tmp_path)
