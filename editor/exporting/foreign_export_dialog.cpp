#include "editor/exporting/foreign_export_dialog.h"

#include "core/export/exporter.h"
#include "editor/theme/theme.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/long_work.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/stored_preferences.h"

#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QGuiApplication>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QVBoxLayout>

#include <algorithm>

namespace statewick {
namespace {

const QString lastForeignFormatKey = QStringLiteral("export/lastForeignFormat");

QString keyOfForeignFormat(ForeignFormat format) {
    return toQString(std::string(wordFor(format)));
}

QPlainTextEdit* readOnlyText(const QString& accessibleName) {
    auto* view = new QPlainTextEdit;
    view->setAccessibleName(accessibleName);
    view->setReadOnly(true);
    return view;
}

} // namespace

std::vector<ForeignExportDialog::Choice> ForeignExportDialog::choices() {
    return {
        {ForeignFormat::Mermaid, tr("Mermaid"), tr("A diagram for Markdown, on GitHub and in many wikis.")},
        {ForeignFormat::Plantuml, tr("PlantUML"), tr("A UML state diagram.")},
        {ForeignFormat::Dot, tr("Graphviz"), tr("A picture to lay out with dot. It cannot be read back.")},
        {ForeignFormat::Scxml, tr("SCXML"), tr("The W3C standard, which Qt and others run.")},
        {ForeignFormat::Xstate, tr("XState JSON"),
         tr("The machine's config, with its code as names to implement.")},
        {ForeignFormat::XstateJs, tr("XState JavaScript"), tr("A module that XState 5 runs as it is.")},
        {ForeignFormat::Csv, tr("CSV"), tr("The transitions, for a spreadsheet.")}};
}

ForeignExportDialog::ForeignExportDialog(QWidget& parent, LiveCheck::Outcome compiled, AskForPath askForPath)
    : QDialog(&parent), m_compiled(std::move(compiled)), m_askForPath(std::move(askForPath)),
      m_format(new QComboBox), m_description(plainLabel({}, "muted")), m_preview(readOnlyText(tr("Preview"))),
      m_verdict(plainLabel({})), m_losses(readOnlyText(tr("What is lost"))),
      m_copy(new QPushButton(tr("&Copy"))), m_save(new QPushButton(tr("&Save…"))) {
    setWindowTitle(tr("Export for Another Tool"));
    for (const Choice& choice : m_choices) {
        m_format->addItem(choice.name, keyOfForeignFormat(choice.format));
    }
    m_format->setCurrentIndex(
        std::max(0, m_format->findData(storedPreferences().value(lastForeignFormatKey))));
    layOut();
    convert();
    connect(m_format, &QComboBox::currentIndexChanged, this, &ForeignExportDialog::convert);
    connect(m_copy, &QPushButton::clicked, this, &ForeignExportDialog::copy);
    connect(m_save, &QPushButton::clicked, this, &ForeignExportDialog::save);
}

void ForeignExportDialog::layOut() {
    constexpr QSize roomForAPreview(820, 620);
    m_format->setAccessibleName(tr("Format"));
    m_description->setWordWrap(false);
    m_preview->setFont(codeFont());
    m_preview->setLineWrapMode(QPlainTextEdit::NoWrap);

    auto* label = new QLabel(tr("&Format"));
    label->setBuddy(m_format);
    auto* formatRow = new QHBoxLayout;
    formatRow->addWidget(label);
    formatRow->addWidget(m_format);
    formatRow->addWidget(m_description, 1);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_copy, QDialogButtonBox::ActionRole);
    buttons->addButton(m_save, QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::rejected, this, &ForeignExportDialog::reject);

    auto* column = new QVBoxLayout(this);
    column->addLayout(formatRow);
    column->addWidget(m_preview, 3);
    column->addWidget(m_verdict);
    column->addWidget(m_losses, 1);
    column->addWidget(buttons);
    m_save->setDefault(true);
    resize(roomForAPreview);
}

const ForeignExportDialog::Choice& ForeignExportDialog::chosen() const {
    return m_choices[m_format->currentIndex()];
}

void ForeignExportDialog::convert() {
    constexpr std::size_t longestPreview = 100'000;
    m_description->setText(chosen().description);
    std::optional<Result<ForeignExport>> exported = resultOfWork(
        *this, tr("Converting the chart…"), [compiled = m_compiled, format = chosen().format](WorkProgress&) {
            return exportForeign(compiled->definition, format);
        });
    const bool isDone = exported && *exported;
    m_text = isDone ? std::move((*exported)->text) : std::string();
    m_preview->setPlainText(
        toQString(m_text.size() > longestPreview ? m_text.substr(0, longestPreview) + "\n…" : m_text));
    m_copy->setEnabled(isDone);
    m_save->setEnabled(isDone);
    if (isDone) {
        return showLosses(**exported);
    }
    m_losses->hide();
    report(exported ? toQString(exported->error().message) : tr("The conversion was cancelled."), true);
}

void ForeignExportDialog::showLosses(const ForeignExport& exported) {
    std::vector<ExportLoss> losses = exported.losses;
    losses.insert(losses.end(), exported.caveats.begin(), exported.caveats.end());
    constexpr std::size_t mostListed = 500;
    QStringList lines;
    for (const ExportLoss& loss : std::span(losses).first(std::min(losses.size(), mostListed))) {
        lines.append(tr("• %1: %2").arg(toQString(loss.where), toQString(loss.message)));
    }
    if (losses.size() > mostListed) {
        lines.append(tr("and %1 more").arg(losses.size() - mostListed));
    }
    m_losses->setPlainText(lines.join('\n'));
    m_losses->setVisible(!losses.empty());
    const QString whole = losses.empty() ? tr("Nothing that the chart does is lost.")
                                         : tr("Nothing that the chart does is lost, but take note:");
    report(exported.losses.empty() ? whole : tr("Lost in this format: %1").arg(exported.losses.size()),
           false);
}

void ForeignExportDialog::report(const QString& text, bool isFailure) {
    m_verdict->setText(text);
    setStyleFlag(*m_verdict, "invalid", isFailure);
}

void ForeignExportDialog::copy() {
    QGuiApplication::clipboard()->setText(toQString(m_text));
    finish(tr("Copied the chart as %1").arg(chosen().name));
}

void ForeignExportDialog::save() {
    const QString ending = toQString(std::string(endingOf(chosen().format)));
    const QString path = m_askForPath(tr("%1 (*%2)").arg(chosen().name, ending), ending);
    if (path.isEmpty()) {
        return;
    }
    std::vector<std::string> sources;
    std::ranges::transform(m_compiled->files, std::back_inserter(sources), &ChartFile::path);
    const QString shownPath = QDir::toNativeSeparators(path);
    // The file dialog has asked about a file that is there.
    const ExportResult written =
        writeForeignExport(m_compiled->definition, sources, path.toStdString(), m_text, Consent::WithACopy);
    if (!written) {
        return report(tr("%1: %2").arg(shownPath, toQString(written.error().error.message)), true);
    }
    finish(written->empty() ? tr("Exported %1").arg(shownPath)
                            : tr("Exported %1; %2").arg(shownPath, toQString(*written)));
}

void ForeignExportDialog::finish(const QString& summary) {
    storedPreferences().setValue(lastForeignFormatKey, keyOfForeignFormat(chosen().format));
    m_summary = summary;
    accept();
}

} // namespace statewick
