#include "app/desktop/main_window.h"
#include "app/desktop/preferences.h"
#include "app/desktop/translations.h"
#include "core/import/any_file.h"
#include "editor/painting/image_export.h"
#include "editor/theme/theme.h"

#include <QApplication>
#include <QCommandLineParser>

#include <csignal>
#include <iostream>

namespace statewick {
namespace {

constexpr int wrongCallStatus = 2;

int refuseCall(const QString& reason) {
    std::cerr << "statewick: error: " << reason.toStdString() << '\n';
    return wrongCallStatus;
}

std::optional<Error> writePictureOf(const QString& chartPath, const QString& picturePath, Consent consent) {
    const Result<AnyChartFile> file = readAnyChartFile(chartPath.toStdString());
    Result<OutputFile> picture = file ? drawPicture(file->file.chart, picturePath) : file.error();
    if (!picture) {
        return picture.error();
    }
    picture->consent = consent;
    picture->inputs = {chartPath.toStdString()};
    const Result<std::string, Refusal> written = writeOutput(*picture);
    return written ? std::nullopt : std::optional(written.error().withForceAdvice());
}

int drawChart(const QString& chartPath, const QString& picturePath, Consent consent) {
    const std::optional<Error> failure = writePictureOf(chartPath, picturePath, consent);
    if (failure) {
        std::cerr << failure->toString() << '\n';
    }
    return failure ? wrongCallStatus : 0;
}

/// Without one, Qt aborts.
bool hasDisplay() {
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

bool needsWindow(int argc, char** argv) {
    return std::none_of(argv + 1, argv + argc, [](std::string_view argument) {
        return argument.starts_with("--export-image") || argument == "-h" || argument == "--help" ||
               argument == "-v" || argument == "--version";
    });
}

int runDesktop(int argc, char** argv) {
    const bool wantsWindow = needsWindow(argc, argv);
    const bool canShowWindow = hasDisplay();
    if (!wantsWindow || !canShowWindow) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    QApplication application(argc, argv);
    QApplication::setApplicationName("statewick");
    QApplication::setApplicationVersion(STATEWICK_VERSION);
    QApplication::setDesktopFileName("app.statewick.Statewick");
    installTranslations(QLocale(), translationsFolder(), application);

    QCommandLineParser parser;
    parser.setApplicationDescription(
        QObject::tr("Draws, checks, simulates and exports game state machines."));
    const QCommandLineOption help({"h", "help"}, QObject::tr("Show this help."));
    const QCommandLineOption picture("export-image", QObject::tr("Draw FILE as a PNG, SVG or PDF, and exit."),
                                     "OUT");
    const QCommandLineOption force("force", QObject::tr("Replace OUT even if Statewick did not draw it."));
    parser.addOptions({help, picture, force});
    const QCommandLineOption version = parser.addVersionOption();
    parser.addPositionalArgument("FILE", QObject::tr("Charts, worlds, balances and folders to open."),
                                 "[FILE...]");
    if (!parser.parse(QApplication::arguments())) {
        return refuseCall(parser.errorText() + QObject::tr(" See --help."));
    }
    if (parser.isSet(help)) {
        parser.showHelp();
    }
    if (parser.isSet(version)) {
        parser.showVersion();
    }
    applyTheme(application);
    const QStringList files = parser.positionalArguments();
    if (parser.isSet(picture)) {
        return files.size() == 1 ? drawChart(files.front(), parser.value(picture),
                                             parser.isSet(force) ? Consent::Forced : Consent::None)
                                 : refuseCall(QObject::tr("--export-image draws one chart; call it as: "
                                                          "statewick --export-image OUT.png FILE"));
    }
    if (!canShowWindow) {
        return refuseCall(
            QObject::tr("there is no display; start the editor from a desktop, or use statewick-cli"));
    }
    restoreThemeChoice();
    MainWindow window;
    restoreArrangement(window);
    window.show();
    window.offerAbandonedWork();
    for (const QString& file : files) {
        window.openFile(file);
    }
    return QApplication::exec();
}

} // namespace
} // namespace statewick

int main(int argc, char** argv) {
#ifdef SIGXFSZ
    // A write past a file size limit must fail like any other, not end the program.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    return statewick::runDesktop(argc, argv);
}
