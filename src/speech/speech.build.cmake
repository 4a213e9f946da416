ab_module(speech USES mpeg4 import PACKAGES samplerate)
ab_embed(speech ${CMAKE_CURRENT_LIST_DIR}/model weights.bin)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/model/NOTICE DESTINATION ${CMAKE_INSTALL_DOCDIR}
        RENAME lips-model-notice COMPONENT daemon)
