"""Fills a board's pours, checks its design rules and plots it. Arguments: BOARD FOLDER.

KiCad 6 has no command line, and its module imports only in the system's own Python. So this file
is run there as a script, and imports nothing of the project.
"""

import sys

import pcbnew  # type: ignore[import-not-found]

LAYERS = "F_Cu B_Cu F_Mask B_Mask F_Paste F_SilkS B_SilkS Edge_Cuts F_Fab"


def main(file: str, folder: str) -> None:
    board = pcbnew.LoadBoard(file)
    pcbnew.ZONE_FILLER(board).Fill(board.Zones())
    pcbnew.WriteDRCReport(board, f"{folder}/rules.txt", pcbnew.EDA_UNITS_MILLIMETRES, True)

    plotter = pcbnew.PLOT_CONTROLLER(board)
    options = plotter.GetPlotOptions()
    options.SetOutputDirectory(folder)
    options.SetUseAuxOrigin(True)  # board houses count from the bottom left
    options.SetUseGerberProtelExtensions(True)  # and know a layer by these endings
    options.SetUseGerberX2format(False)
    options.SetIncludeGerberNetlistInfo(False)
    options.SetExcludeEdgeLayer(True)
    options.SetDrillMarksType(pcbnew.PCB_PLOT_PARAMS.NO_DRILL_SHAPE)
    for layer in LAYERS.split():
        plotter.SetLayer(getattr(pcbnew, layer))
        plotter.OpenPlotfile(layer, pcbnew.PLOT_FORMAT_GERBER, layer)
        plotter.PlotLayer()
    plotter.ClosePlot()

    drills = pcbnew.EXCELLON_WRITER(board)
    drills.SetFormat(True)  # millimetres
    drills.SetOptions(False, False, board.GetDesignSettings().GetAuxOrigin(), False)
    drills.CreateDrillandMapFilesSet(folder, True, False)


if __name__ == "__main__":
    main(*sys.argv[1:])
