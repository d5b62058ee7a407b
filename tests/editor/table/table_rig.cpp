#include "tests/editor/table/table_rig.h"

#include "tests/editor/support/input.h"

#include <QCoreApplication>
#include <QTableView>

namespace statewick::test {
namespace {

std::string letterFor(const Id& id) {
    return id.size() == 1 ? id : "+";
}

} // namespace

TableRig::TableRig() {
    openChart(
        "`events`: [`noise`, `hit`], `variables`: [{`name`: `health`, `type`: `int`, `value`: 3}],"
        "`states`: [{`name`: `Calm`, `id`: `C`, `states`: [{`name`: `Patrol`, `id`: `P`}, {`name`: `Look`, "
        "`id`: `L`}]},"
        "{`name`: `Fight`, `id`: `F`}, {`name`: `Dead`, `id`: `D`, `kind`: `final`}],"
        "`transitions`: [{`id`: `a`, `from`: `Patrol`, `on`: `noise`, `to`: `Look`},"
        "{`id`: `b`, `from`: `Look`, `after`: `2s`, `to`: `Patrol`},"
        "{`id`: `c`, `from`: `Calm`, `on`: `hit`, `if`: `health > 1`, `do`: `health -= 1`, `to`: `Fight`},"
        "{`id`: `d`, `from`: `*`, `on`: `hit`, `to`: `Dead`}]");
    m_opened = chart();
    key(Qt::Key_6, Qt::AltModifier);
}

QTableView& TableRig::view() const {
    QWidget* list = find("Transitions");
    return dynamic_cast<QTableView&>(list ? *list : control("Matrix of states and events"));
}

QWidget* TableRig::viewport() const {
    return view().viewport();
}

QPoint TableRig::centreOf(int row, int column) const {
    return view().visualRect(view().model()->index(row, column)).center();
}

void TableRig::clickCell(int row, int column, Qt::KeyboardModifiers modifiers) {
    click(viewport(), centreOf(row, column), modifiers);
}

void TableRig::doubleClickCell(int row, int column) {
    doubleClick(viewport(), centreOf(row, column));
    QCoreApplication::processEvents();
}

void TableRig::type(const QString& text) {
    typeText(&window(), text);
}

QStringList TableRig::rows() const {
    return rowsOf(view().accessibleName());
}

std::string TableRig::order() const {
    std::string ids;
    for (const Shared<Transition>& transition : *chart().transitions) {
        ids += letterFor(transition->id);
    }
    return ids;
}

std::string TableRig::selected() const {
    std::string ids;
    for (const Element& element : document().selection()) {
        ids += letterFor(element.id);
    }
    return ids;
}

} // namespace statewick::test
