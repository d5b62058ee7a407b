#pragma once

#include "app/desktop/example_catalogue.h"
#include "app/desktop/open_world.h"
#include "tests/editor/support/editor_window.h"
#include "tests/editor/support/input.h"
#include "tests/support/charts.h"
#include "tests/support/scratch_files.h"

#include <QDir>
#include <QMenu>
#include <QTabBar>
#include <QTest>

namespace statewick::test {

/// The real window, in a folder with copies of the examples.
class WorldRig : public EditorWindow {
public:
    WorldRig() : EditorWindow(Start::AtStartPage) {
        for (const QFileInfo& file : QDir(examplesFolder()).entryInfoList({"*.json"})) {
            QFile::copy(file.filePath(), scratchPath(file.fileName()));
        }
    }

    explicit WorldRig(const QString& example) : WorldRig() { openWorld(example); }

    void openWorld(const QString& name) {
        window().openFile(scratchPath(name + ".world.json"));
        m_world = qobject_cast<OpenWorld*>(window().currentFile());
        settle();
    }

    void beginNewWorld() {
        press("New world");
        m_world = qobject_cast<OpenWorld*>(window().currentFile());
        settle();
    }

    /// Backticks stand for double quotes.
    void writeJson(const QString& name, const std::string& json) const {
        QFile file(scratchPath(name));
        QVERIFY(file.open(QFile::WriteOnly));
        file.write(QByteArray::fromStdString(withQuotes(json)));
    }

    WorldStage& stage() const { return m_world->stage(); }
    WorldPage& page() const { return *m_world->page(); }
    const WorldFile& file() const { return stage().document.file(); }
    WorldSimulator& run() const { return stage().simulator; }
    QStringList agents() const { return rowsOf("Agents"); }

    /// Waits for the world's check.
    void settle() const {
        QCoreApplication::processEvents();
        QVERIFY(QTest::qWaitFor([this] { return stage().check.isCurrent(); }, 60'000));
    }

    QPoint centreOf(GridCell cell) const { return page().grid().frame().rectOf(cell).center().toPoint(); }

    int memberNamed(std::string_view name) const {
        const auto& members = stage().census().members;
        const auto found =
            std::ranges::find(members, name, [](const auto& member) { return member.name.text(); });
        return found == members.end() ? -1 : static_cast<int>(found - members.begin());
    }

    QPoint tokenOf(std::string_view agent) const {
        return page().grid().frame().tokenRect(stage().look(), memberNamed(agent)).center().toPoint();
    }

    /// As it is on the screen.
    QColor colourOf(std::string_view agent) const {
        return page().grid().grab().toImage().pixelColor(tokenOf(agent));
    }

    void clickAgent(std::string_view agent) const { click(&page().grid(), tokenOf(agent)); }

    void clickTab(const QString& bar, int tab) const {
        auto& tabs = *qobject_cast<QTabBar*>(&control(bar));
        click(&tabs, tabs.tabRect(tab).center());
    }

    void chooseFromMenu(const QString& entry) {
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu);
        const QList<QAction*> actions = menu->actions();
        const auto found = std::ranges::find(actions, entry, &QAction::text);
        QVERIFY2(found != actions.end(), qPrintable(entry));
        click(menu, menu->actionGeometry(*found).center());
        showAndActivate(&window());
    }

private:
    OpenWorld* m_world = nullptr;
};

} // namespace statewick::test
