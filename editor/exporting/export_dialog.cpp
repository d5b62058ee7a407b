#include "editor/exporting/export_dialog.h"

#include "core/files/read_file.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include <algorithm>

namespace statewick {

std::vector<ExportDialog::Choice> ExportDialog::choices() {
    const QString whole = tr("The chart as JSON, its bindings, and the runtime in %1");
    const QString table = tr("A plain table, for a game that has a flat machine of its own.");
    const QString bindings = tr("Constants for the names, and the interface that the game implements.");
    return {{GameRuntime::Godot, tr("Godot 4"), whole.arg("addons/statewick/")},
            {GameRuntime::Unity, tr("Unity"), whole.arg("Packages/")},
            {GameRuntime::Csharp, tr("C# (MonoGame, Godot .NET)"), whole.arg("Statewick/")},
            {GameRuntime::Cpp, tr("C++"), whole.arg("statewick/")},
            {GameRuntime::Lua, tr("Lua (LÖVE, Defold)"), whole.arg("statewick/")},
            {GameRuntime::Js, tr("JavaScript"), whole.arg("statewick/")},
            {ExportFormat::Engine, tr("Engine JSON alone"),
             tr("The chart, for a game that has a runtime already.")},
            {ExportFormat::StatesJson, tr("Table of states, in JSON"), table},
            {ExportFormat::EventsJson, tr("Table of events, in JSON"), table},
            {ExportFormat::EventsLua, tr("Table of events, in Lua"), table},
            {ExportFormat::BindingsGdscript, tr("Bindings for GDScript"), bindings},
            {ExportFormat::BindingsCsharp, tr("Bindings for C#"), bindings},
            {ExportFormat::BindingsCpp, tr("Bindings for C++"), bindings},
            {ExportFormat::BindingsLua, tr("Bindings for Lua"), bindings},
            {ExportFormat::BindingsTs, tr("Bindings for TypeScript"), bindings}};
}

ExportDialog::ExportDialog(QWidget& parent, const std::optional<ExportTarget>& remembered,
                           std::string chartPath, const QString& offered, Export perform)
    : QDialog(&parent), m_chartPath(std::move(chartPath)), m_offered(offered), m_perform(std::move(perform)),
      m_kind(new QComboBox), m_description(plainLabel({}, "muted")), m_pathLabel(new QLabel),
      m_path(new QLineEdit), m_onSave(new QCheckBox(tr("Export on every &save"))),
      m_complaint(plainLabel({})), m_replace(new QPushButton(tr("&Replace, and Keep a Copy"))) {
    setWindowTitle(tr("Export for a Game"));
    for (const Choice& choice : m_choices) {
        m_kind->addItem(choice.name);
    }
    m_kind->setMaxVisibleItems(m_kind->count());
    layOut();
    if (remembered) {
        recall(*remembered);
    }
    followChoice();
    connect(m_kind, &QComboBox::currentIndexChanged, this, &ExportDialog::followChoice);
    // Consent is for the files that were named, and not for those at another path.
    connect(m_path, &QLineEdit::textChanged, this, [this] { complain({}); });
}

void ExportDialog::layOut() {
    constexpr int leastWidth = 560;
    m_kind->setAccessibleName(tr("Export as"));
    m_path->setAccessibleName(tr("Export to"));
    m_pathLabel->setBuddy(m_path);
    m_complaint->setAccessibleName(tr("Why it was not exported"));
    m_complaint->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_complaint->setMaximumWidth(leastWidth);
    setStyleFlag(*m_complaint, "invalid", true);

    auto* browseButton = new QPushButton(tr("&Browse…"));
    browseButton->setAutoDefault(false);
    connect(browseButton, &QPushButton::clicked, this, &ExportDialog::browse);
    auto* pathRow = new QHBoxLayout;
    pathRow->addWidget(m_path);
    pathRow->addWidget(browseButton);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("Export"));
    setStyleFlag(*buttons->button(QDialogButtonBox::Ok), "primary", true);
    m_replace->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_replace->setAutoDefault(false);
    connect(m_replace, &QPushButton::clicked, this, [this] { exportWith(Consent::WithACopy); });
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &ExportDialog::reject);

    m_path->setMinimumWidth(leastWidth * 3 / 4);
    m_description->setWordWrap(false);
    auto* form = new QFormLayout(this);
    form->setSizeConstraint(QLayout::SetFixedSize);
    form->setContentsMargins(20, 20, 20, 16);
    form->setSpacing(10);
    form->addRow(tr("&For"), m_kind);
    form->addRow(QString(), m_description);
    form->addRow(m_pathLabel, pathRow);
    form->addRow(QString(), m_onSave);
    form->addRow(buttons);
    // Last, so that they move nothing when they appear.
    auto* refusal = new QVBoxLayout;
    refusal->addWidget(m_complaint);
    refusal->addWidget(m_replace, 0, Qt::AlignRight);
    form->addRow(refusal);
}

void ExportDialog::recall(const ExportTarget& target) {
    if (const Result<ExportRequest> request = requestFor(target, m_chartPath)) {
        const auto choice = std::ranges::find(m_choices, request->kind, &Choice::kind);
        m_kind->setCurrentIndex(static_cast<int>(choice - m_choices.begin()));
        m_ending = ending();
        m_path->setText(QDir::toNativeSeparators(toQString(canonicalPath(request->path))));
        m_onSave->setChecked(target.onSave);
    }
}

const ExportDialog::Choice& ExportDialog::chosen() const {
    return m_choices[m_kind->currentIndex()];
}

QString ExportDialog::ending() const {
    const ExportFormat* format = std::get_if<ExportFormat>(&chosen().kind);
    return format ? toQString(std::string(endingOf(*format))) : QString();
}

void ExportDialog::followChoice() {
    const QString before = std::exchange(m_ending, ending());
    m_description->setText(chosen().description);
    m_pathLabel->setText(m_ending.isEmpty() ? tr("F&older") : tr("F&ile"));
    m_path->setPlaceholderText(m_ending.isEmpty() ? tr("The game's folder") : QString());
    complain({});
    if (before == m_ending) {
        return;
    }
    const QFileInfo old(m_path->text());
    const QString oldFolder = old.filePath() == old.fileName() ? QString() : old.path();
    const QString folder = before.isEmpty() ? old.filePath() : oldFolder;
    const QString name =
        (before.isEmpty() || old.fileName().isEmpty() ? m_offered.fileName() : old.completeBaseName()) +
        m_ending;
    const QString file = folder.isEmpty() ? name : QDir(folder).filePath(name);
    m_path->setText(QDir::toNativeSeparators(m_ending.isEmpty() ? folder : file));
}

QString ExportDialog::fullPath() const {
    const QString typed = QDir::fromNativeSeparators(m_path->text().trimmed());
    return m_offered.dir().absoluteFilePath(typed.startsWith("~/") ? QDir::homePath() + typed.mid(1) : typed);
}

void ExportDialog::browse() {
    // The export itself asks about a file that is not its own.
    const QString path = m_ending.isEmpty()
                             ? QFileDialog::getExistingDirectory(this, windowTitle(), fullPath())
                             : QFileDialog::getSaveFileName(this, windowTitle(), fullPath(), '*' + m_ending,
                                                            nullptr, QFileDialog::DontConfirmOverwrite);
    if (!path.isEmpty()) {
        m_path->setText(QDir::toNativeSeparators(path));
    }
}

void ExportDialog::complain(const Failure& failure) {
    m_complaint->setText(failure.reason);
    m_complaint->setVisible(!failure.reason.isEmpty());
    m_replace->setVisible(failure.wantsConsent);
}

void ExportDialog::accept() {
    exportWith(Consent::None);
}

void ExportDialog::exportWith(Consent consent) {
    if (m_path->text().trimmed().isEmpty()) {
        m_path->setFocus();
        return complain({tr("Choose where to export.")});
    }
    const QString path = fullPath() + (fullPath().endsWith(m_ending) ? QString() : m_ending);
    ExportTarget target = targetFor({chosen().kind, path.toStdString()}, m_chartPath);
    target.onSave = m_onSave->isChecked();
    if (const std::optional<Failure> failure = m_perform(target, consent)) {
        return complain(*failure);
    }
    QDialog::accept();
}

} // namespace statewick
