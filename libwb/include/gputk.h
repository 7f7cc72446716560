// wb.h as newer teaching kits spell it: every name with gpuTK in place of wb.
#pragma once

#if defined(GPUTK_USE_CUDA) && !defined(WB_USE_CUDA)
#define WB_USE_CUDA
#endif
#if defined(GPUTK_USE_OPENCL) && !defined(WB_USE_OPENCL)
#define WB_USE_OPENCL
#endif
#if defined(GPUTK_DEBUG) && !defined(WB_DEBUG)
#define WB_DEBUG
#endif

#include "wb.h"

#define st_gpuTKArg_t st_wbArg_t
#define st_gpuTKImage_t st_wbImage_t
#define gpuTKArg_delete wbArg_delete
#define gpuTKArg_getExpectedOutputFile wbArg_getExpectedOutputFile
#define gpuTKArg_getInputCount wbArg_getInputCount
#define gpuTKArg_getInputFile wbArg_getInputFile
#define gpuTKArg_getInputFiles wbArg_getInputFiles
#define gpuTKArg_getOutputFile wbArg_getOutputFile
#define gpuTKArg_getSessionId wbArg_getSessionId
#define gpuTKArg_getType wbArg_getType
#define gpuTKArg_new wbArg_new
#define gpuTKArg_read wbArg_read
#define gpuTKArg_setExpectedOutputFile wbArg_setExpectedOutputFile
#define gpuTKArg_setInputCount wbArg_setInputCount
#define gpuTKArg_setInputFile wbArg_setInputFile
#define gpuTKArg_setInputFiles wbArg_setInputFiles
#define gpuTKArg_setOutputFile wbArg_setOutputFile
#define gpuTKArg_setSessionId wbArg_setSessionId
#define gpuTKArg_setType wbArg_setType
#define gpuTKArg_t wbArg_t
#define gpuTKAssert wbAssert
#define gpuTKBool wbBool
#define gpuTKCSV_GenerateParams_t wbCSV_GenerateParams_t
#define gpuTKDataset_generate wbDataset_generate
#define gpuTKDelete wbDelete
#define gpuTKDirectory_create wbDirectory_create
#define gpuTKDirectory_current wbDirectory_current
#define gpuTKExit wbExit
#define gpuTKExport wbExport
#define gpuTKExportKind_csv wbExportKind_csv
#define gpuTKExportKind_ppm wbExportKind_ppm
#define gpuTKExportKind_raw wbExportKind_raw
#define gpuTKExportKind_t wbExportKind_t
#define gpuTKExportKind_text wbExportKind_text
#define gpuTKExportKind_tsv wbExportKind_tsv
#define gpuTKExportKind_unknown wbExportKind_unknown
#define gpuTKExport_text wbExport_text
#define gpuTKFalse wbFalse
#define gpuTKGenerateParams_t wbGenerateParams_t
#define gpuTKImage_channels wbImage_channels
#define gpuTKImage_delete wbImage_delete
#define gpuTKImage_getChannels wbImage_getChannels
#define gpuTKImage_getData wbImage_getData
#define gpuTKImage_getHeight wbImage_getHeight
#define gpuTKImage_getPitch wbImage_getPitch
#define gpuTKImage_getWidth wbImage_getWidth
#define gpuTKImage_new wbImage_new
#define gpuTKImage_onSameFunction_t wbImage_onSameFunction_t
#define gpuTKImage_sameQ wbImage_sameQ
#define gpuTKImage_setChannels wbImage_setChannels
#define gpuTKImage_setData wbImage_setData
#define gpuTKImage_setHeight wbImage_setHeight
#define gpuTKImage_setPitch wbImage_setPitch
#define gpuTKImage_setWidth wbImage_setWidth
#define gpuTKImage_t wbImage_t
#define gpuTKImport wbImport
#define gpuTKImport_flag wbImport_flag
#define gpuTKLog wbLog
#define gpuTKLogLevel_DEBUG wbLogLevel_DEBUG
#define gpuTKLogLevel_ERROR wbLogLevel_ERROR
#define gpuTKLogLevel_FATAL wbLogLevel_FATAL
#define gpuTKLogLevel_INFO wbLogLevel_INFO
#define gpuTKLogLevel_OFF wbLogLevel_OFF
#define gpuTKLogLevel_TRACE wbLogLevel_TRACE
#define gpuTKLogLevel_WARN wbLogLevel_WARN
#define gpuTKLogLevel_t wbLogLevel_t
#define gpuTKLogLevel_unknown wbLogLevel_unknown
#define gpuTKNew wbNew
#define gpuTKNewArray wbNewArray
#define gpuTKPPM_GenerateParams_t wbPPM_GenerateParams_t
#define gpuTKPPM_export wbPPM_export
#define gpuTKPPM_import wbPPM_import
#define gpuTKPath_join wbPath_join
#define gpuTKRaw_GenerateParams_t wbRaw_GenerateParams_t
#define gpuTKReal_t wbReal_t
#define gpuTKSolution wbSolution
#define gpuTKString wbString
#define gpuTKString_duplicate wbString_duplicate
#define gpuTKTSV_GenerateParams_t wbTSV_GenerateParams_t
#define gpuTKText_GenerateParams_t wbText_GenerateParams_t
#define gpuTKTime_start wbTime_start
#define gpuTKTime_stop wbTime_stop
#define gpuTKTimerKind_CPUGPUOverlap wbTimerKind_CPUGPUOverlap
#define gpuTKTimerKind_Compute wbTimerKind_Compute
#define gpuTKTimerKind_Copy wbTimerKind_Copy
#define gpuTKTimerKind_CopyAsync wbTimerKind_CopyAsync
#define gpuTKTimerKind_Driver wbTimerKind_Driver
#define gpuTKTimerKind_GPU wbTimerKind_GPU
#define gpuTKTimerKind_Generic wbTimerKind_Generic
#define gpuTKTimerKind_IO wbTimerKind_IO
#define gpuTKTimerKind_t wbTimerKind_t
#define gpuTKTrue wbTrue
#define gpuTKType_ascii wbType_ascii
#define gpuTKType_bit8 wbType_bit8
#define gpuTKType_double wbType_double
#define gpuTKType_float wbType_float
#define gpuTKType_integer wbType_integer
#define gpuTKType_real wbType_real
#define gpuTKType_t wbType_t
#define gpuTKType_ubit8 wbType_ubit8
#define gpuTKType_unknown wbType_unknown
