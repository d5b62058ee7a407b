#include "editor/painting/breadcrumbs.h"

#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"

#include <QFileInfo>
#include <QLabel>
#include <QToolButton>

namespace statewick {
namespace {

constexpr std::size_t mostCrumbs = 5;
constexpr int widestCrumb = 140;

} // namespace

Breadcrumbs::Breadcrumbs(QWidget& parent) : FloatingBar(parent) {
    setAccessibleName(tr("Breadcrumbs"));
}

void Breadcrumbs::showPathTo(const ChartIndex& index, StateIndex page, const QString& file) {
    Path path;
    for (StateIndex state = page; state != rootState; state = index.tree().parent(state)) {
        path.emplace(path.begin(), index.state(state).id, toQString(index.state(state).name));
    }
    if (path.size() > mostCrumbs) {
        path.erase(path.begin(), path.end() - mostCrumbs);
        path.front().second = QStringLiteral("…");
    }
    path.emplace(path.begin(), Id(),
                 index.chart().name.empty() ? tr("Chart") : toQString(index.chart().name));
    if (path == m_path && file == m_file) {
        return;
    }
    m_path = std::move(path);
    m_file = file;
    while (const QLayoutItem* item = row().takeAt(0)) {
        // Later, since one of them may be being clicked.
        item->widget()->hide();
        item->widget()->deleteLater();
        delete item;
    }
    for (const auto& [id, name] : m_path) {
        if (!id.empty()) {
            row().addWidget(plainLabel(QStringLiteral("›"), "muted"));
        }
        auto* crumb = new QToolButton;
        crumb->setText(withoutMnemonics(fontMetrics().elidedText(name, Qt::ElideRight, widestCrumb)));
        crumb->setAccessibleName(name);
        crumb->setAutoRaise(true);
        crumb->setFocusPolicy(Qt::TabFocus);
        crumb->setCheckable(id == m_path.back().first);
        crumb->setChecked(true);
        crumb->setAutoExclusive(true);
        connect(crumb, &QToolButton::clicked, this, [this, chosen = id] { emit pageChosen(chosen); });
        row().addWidget(crumb);
    }
    if (!m_file.isEmpty()) {
        addFileButton();
    }
    // Now, so that the bar has its size before the page is fitted clear of it.
    for (int item = 0; item < row().count(); ++item) {
        row().itemAt(item)->widget()->show();
    }
    row().activate();
    setVisible(page != rootState);
}

void Breadcrumbs::addFileButton() {
    const QString name = QFileInfo(m_file).fileName();
    QToolButton* edit = iconButton("design", tr("Edit %1").arg(name));
    edit->setText(
        withoutMnemonics(tr("Edit %1").arg(fontMetrics().elidedText(name, Qt::ElideMiddle, widestCrumb))));
    edit->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(edit, &QToolButton::clicked, this, [this] { emit fileWanted(m_file); });
    row().addWidget(edit);
}

} // namespace statewick
