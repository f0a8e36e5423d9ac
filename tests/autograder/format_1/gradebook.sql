BEGIN TRANSACTION;
CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL);
INSERT INTO "alembic_version" VALUES('e43177bfe90b');
CREATE TABLE assignment (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	duedate DATETIME, 
	course_id VARCHAR(128) NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (name), 
	FOREIGN KEY(course_id) REFERENCES course (id)
);
INSERT INTO "assignment" VALUES('7d9d9b4725504c57b2eede34948727c7','lab1','2027-10-15 21:59:00.000000','mvalib');
INSERT INTO "assignment" VALUES('1ecbc9ae1124474db3d1c1bc87bebf40','lab2','2027-11-01 12:00:00.000000','mvalib');
INSERT INTO "assignment" VALUES('31051430f3b44d9cae6cbab31dd5a763','lab3',NULL,'mvalib');
INSERT INTO "assignment" VALUES('25dc55837a0744ceb2ea2503bb082893','project',NULL,'mvalib');
CREATE TABLE base_cell (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	notebook_id VARCHAR(32) NOT NULL, 
	type VARCHAR(50), 
	PRIMARY KEY (id), 
	UNIQUE (name, notebook_id, type), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "base_cell" VALUES('150dc8d41b0844409bdfd1175f27788d','polynomial_features-check','35d12c4a16e84832a3a317bbd7bca919','GradeCell');
INSERT INTO "base_cell" VALUES('b0925b69e59f45659423da7763f00b06','least_squares-check','35d12c4a16e84832a3a317bbd7bca919','GradeCell');
INSERT INTO "base_cell" VALUES('538c350e477d46078c0356cc005d2947','why_overfitting','35d12c4a16e84832a3a317bbd7bca919','GradeCell');
INSERT INTO "base_cell" VALUES('fd13b372f13d43d7ba9274182f8f08c7','loss_and_gradient-check','35d12c4a16e84832a3a317bbd7bca919','GradeCell');
INSERT INTO "base_cell" VALUES('f6a7acc7d23742a2b55c7084dee1957f','classify-check','35d12c4a16e84832a3a317bbd7bca919','GradeCell');
INSERT INTO "base_cell" VALUES('e9e47dd80f924914a8a0448d80869711','why_too_right','35d12c4a16e84832a3a317bbd7bca919','GradeCell');
INSERT INTO "base_cell" VALUES('b9eec90ef48c49ee8f813989769eb1b3','logistic_loss-check','35d12c4a16e84832a3a317bbd7bca919','GradeCell');
INSERT INTO "base_cell" VALUES('320b926ad322411dbd96eb982295fde4','logistic_newton-check','35d12c4a16e84832a3a317bbd7bca919','GradeCell');
INSERT INTO "base_cell" VALUES('8141abd5fd3349739c70450bd6002c9f','ridge-check','35d12c4a16e84832a3a317bbd7bca919','GradeCell');
INSERT INTO "base_cell" VALUES('369828c9becb400cb70f8791305ef815','ridge_path-check','35d12c4a16e84832a3a317bbd7bca919','GradeCell');
INSERT INTO "base_cell" VALUES('61fb5d96c889402f8067d1338ee3d160','ridge_and_units','35d12c4a16e84832a3a317bbd7bca919','GradeCell');
INSERT INTO "base_cell" VALUES('0475130848714faeb1845de96151c543','cross_validation-check','35d12c4a16e84832a3a317bbd7bca919','GradeCell');
INSERT INTO "base_cell" VALUES('dd7c86d956f24f02b72d876af5a42c6a','why_a_test_set','35d12c4a16e84832a3a317bbd7bca919','GradeCell');
INSERT INTO "base_cell" VALUES('59f0092e3aaa4695bfb4a75ea688e5e7','bias_variance-check','35d12c4a16e84832a3a317bbd7bca919','GradeCell');
INSERT INTO "base_cell" VALUES('5dd42d2f5218445f9443053e6cea3fbf','bias_or_variance','35d12c4a16e84832a3a317bbd7bca919','GradeCell');
INSERT INTO "base_cell" VALUES('a7edef2c511f4919bb92a148d740b098','soft_threshold-check','35d12c4a16e84832a3a317bbd7bca919','GradeCell');
INSERT INTO "base_cell" VALUES('e74df4f654d144c9904be9514f41f08a','lasso-check','35d12c4a16e84832a3a317bbd7bca919','GradeCell');
INSERT INTO "base_cell" VALUES('69f83b17a5ee4d43828e4f645281fa26','lasso_and_copies','35d12c4a16e84832a3a317bbd7bca919','GradeCell');
INSERT INTO "base_cell" VALUES('dcc59f95953844d6a8d2e9e00928bc71','naive_bayes-check','35d12c4a16e84832a3a317bbd7bca919','GradeCell');
INSERT INTO "base_cell" VALUES('ffbd67f62fc94b2fae79857181fdb322','pca-check','35d12c4a16e84832a3a317bbd7bca919','GradeCell');
INSERT INTO "base_cell" VALUES('36214561194545b28269463e1f189e6c','leave_one_out-check','35d12c4a16e84832a3a317bbd7bca919','GradeCell');
INSERT INTO "base_cell" VALUES('fc3bf1665c4549fa915ae23a6fd759b6','polynomial_features','35d12c4a16e84832a3a317bbd7bca919','SolutionCell');
INSERT INTO "base_cell" VALUES('7dd61b6a7a43466d93edb3083ea165c7','least_squares','35d12c4a16e84832a3a317bbd7bca919','SolutionCell');
INSERT INTO "base_cell" VALUES('9561e878769b441c9b29755000339eb8','why_overfitting','35d12c4a16e84832a3a317bbd7bca919','SolutionCell');
INSERT INTO "base_cell" VALUES('c21ebc344e404c04bf5a8ae09605f5c8','loss_and_gradient','35d12c4a16e84832a3a317bbd7bca919','SolutionCell');
INSERT INTO "base_cell" VALUES('0cd631a2a53147dd99164164cc24d6f7','classify','35d12c4a16e84832a3a317bbd7bca919','SolutionCell');
INSERT INTO "base_cell" VALUES('4be01df5340c4424b7ae5008aa628e75','why_too_right','35d12c4a16e84832a3a317bbd7bca919','SolutionCell');
INSERT INTO "base_cell" VALUES('3ed2777641944334ad96fd0741651746','logistic_loss','35d12c4a16e84832a3a317bbd7bca919','SolutionCell');
INSERT INTO "base_cell" VALUES('d5ba76d70f334d038714a91a27b30a3e','logistic_newton','35d12c4a16e84832a3a317bbd7bca919','SolutionCell');
INSERT INTO "base_cell" VALUES('98e8efdf67e9434681d7c84726c8a6a4','ridge','35d12c4a16e84832a3a317bbd7bca919','SolutionCell');
INSERT INTO "base_cell" VALUES('136e4f777b24454fb6207b6693c97248','ridge_path','35d12c4a16e84832a3a317bbd7bca919','SolutionCell');
INSERT INTO "base_cell" VALUES('3cf87f89b3144760afaf8937c2710679','ridge_and_units','35d12c4a16e84832a3a317bbd7bca919','SolutionCell');
INSERT INTO "base_cell" VALUES('e169d44220b94e8dbab2b4fbcb7c7546','cross_validation','35d12c4a16e84832a3a317bbd7bca919','SolutionCell');
INSERT INTO "base_cell" VALUES('325b5c0f122a46fabc0df81b380dd437','why_a_test_set','35d12c4a16e84832a3a317bbd7bca919','SolutionCell');
INSERT INTO "base_cell" VALUES('44fd30ae94b04cb8a5f66f32d8389d2b','bias_variance','35d12c4a16e84832a3a317bbd7bca919','SolutionCell');
INSERT INTO "base_cell" VALUES('915fedab145c46a988f445a6e777b0f3','bias_or_variance','35d12c4a16e84832a3a317bbd7bca919','SolutionCell');
INSERT INTO "base_cell" VALUES('166957addb9a4983a6a1c313f07101b7','soft_threshold','35d12c4a16e84832a3a317bbd7bca919','SolutionCell');
INSERT INTO "base_cell" VALUES('a0eb78ce2c274642b802b0967068008a','lasso','35d12c4a16e84832a3a317bbd7bca919','SolutionCell');
INSERT INTO "base_cell" VALUES('8e3fd164f05c453c96c9955d29e77f6b','lasso_and_copies','35d12c4a16e84832a3a317bbd7bca919','SolutionCell');
INSERT INTO "base_cell" VALUES('609f2c48131348e0a765149de32c6909','naive_bayes','35d12c4a16e84832a3a317bbd7bca919','SolutionCell');
INSERT INTO "base_cell" VALUES('2b756a9a7e3d4935ba5c101421116556','pca','35d12c4a16e84832a3a317bbd7bca919','SolutionCell');
INSERT INTO "base_cell" VALUES('3284125b2bd146e59eef26c339db36b9','leave_one_out','35d12c4a16e84832a3a317bbd7bca919','SolutionCell');
INSERT INTO "base_cell" VALUES('cdea91ace46c4905b6a2ab6b69275a04','pairwise_distances-check','52ed9b9a2e314f4d8cb3ec35a58c540a','GradeCell');
INSERT INTO "base_cell" VALUES('95b7a461bc184112b5b719b070adb660','knn_predict-check','52ed9b9a2e314f4d8cb3ec35a58c540a','GradeCell');
INSERT INTO "base_cell" VALUES('5657d4783e534ea2a76538b687e38e9c','why_neighbours','52ed9b9a2e314f4d8cb3ec35a58c540a','GradeCell');
INSERT INTO "base_cell" VALUES('009906e1f23a4747a908955ff6999936','perceptron-check','52ed9b9a2e314f4d8cb3ec35a58c540a','GradeCell');
INSERT INTO "base_cell" VALUES('d3bd4fec9df24c73bbe3619025444e25','margin_and_support-check','52ed9b9a2e314f4d8cb3ec35a58c540a','GradeCell');
INSERT INTO "base_cell" VALUES('96b2221d61c24a69a1fd1f077f7f0f08','svm_objective-check','52ed9b9a2e314f4d8cb3ec35a58c540a','GradeCell');
INSERT INTO "base_cell" VALUES('ae690398b7b240afad10875a8b9e08f9','train_svm-check','52ed9b9a2e314f4d8cb3ec35a58c540a','GradeCell');
INSERT INTO "base_cell" VALUES('67f3544dc6544973936a3262b7e6a46f','why_soft_margin','52ed9b9a2e314f4d8cb3ec35a58c540a','GradeCell');
INSERT INTO "base_cell" VALUES('79d33093de6e42b3a9cdfc261f89ccaa','four_kernels-check','52ed9b9a2e314f4d8cb3ec35a58c540a','GradeCell');
INSERT INTO "base_cell" VALUES('f498a4b68f8345aabe8b435a53ef53ce','quadratic_lift-check','52ed9b9a2e314f4d8cb3ec35a58c540a','GradeCell');
INSERT INTO "base_cell" VALUES('f1f1125d16784a11a08ceb0d02aad5e9','mercer_test-check','52ed9b9a2e314f4d8cb3ec35a58c540a','GradeCell');
INSERT INTO "base_cell" VALUES('90c34d75d02f4711b574ae1e31fc3fed','dual_svm-check','52ed9b9a2e314f4d8cb3ec35a58c540a','GradeCell');
INSERT INTO "base_cell" VALUES('da8f0a52a14543748152e120a6d523c1','why_support_vectors','52ed9b9a2e314f4d8cb3ec35a58c540a','GradeCell');
INSERT INTO "base_cell" VALUES('f9f741e7214b4a61b4a3ee8dff5e36b2','grid_search-check','52ed9b9a2e314f4d8cb3ec35a58c540a','GradeCell');
INSERT INTO "base_cell" VALUES('fbf4d594e6e94267842d633fda19258b','why_grid_search','52ed9b9a2e314f4d8cb3ec35a58c540a','GradeCell');
INSERT INTO "base_cell" VALUES('983468d2c00b40a88c56112d2a0c63cc','many_classes-check','52ed9b9a2e314f4d8cb3ec35a58c540a','GradeCell');
INSERT INTO "base_cell" VALUES('48e166e09f2147f1afa474a4a944eed8','adaboost-check','52ed9b9a2e314f4d8cb3ec35a58c540a','GradeCell');
INSERT INTO "base_cell" VALUES('4a21a449d4cc4753a3bcf8a12b96799b','random_forest-check','52ed9b9a2e314f4d8cb3ec35a58c540a','GradeCell');
INSERT INTO "base_cell" VALUES('0273930e43d54e8496f08cccd949279c','two_layer_network-check','52ed9b9a2e314f4d8cb3ec35a58c540a','GradeCell');
INSERT INTO "base_cell" VALUES('ee3e8617f3a846e6bad61b105d05c254','k_means-check','52ed9b9a2e314f4d8cb3ec35a58c540a','GradeCell');
INSERT INTO "base_cell" VALUES('e9b9d5ced4a3426c8f4a1a6936a2af84','gaussian_mixture-check','52ed9b9a2e314f4d8cb3ec35a58c540a','GradeCell');
INSERT INTO "base_cell" VALUES('4514787b15364bd285fc68d27f0bd60f','pairwise_distances','52ed9b9a2e314f4d8cb3ec35a58c540a','SolutionCell');
INSERT INTO "base_cell" VALUES('e0f64d4212b54380b6bfb6b30b5dd0db','knn_predict','52ed9b9a2e314f4d8cb3ec35a58c540a','SolutionCell');
INSERT INTO "base_cell" VALUES('63e5a5a2c9dc4588b1b823024bfc3636','why_neighbours','52ed9b9a2e314f4d8cb3ec35a58c540a','SolutionCell');
INSERT INTO "base_cell" VALUES('335aac7bf5f746e6b0ec94759a8e77fd','perceptron','52ed9b9a2e314f4d8cb3ec35a58c540a','SolutionCell');
INSERT INTO "base_cell" VALUES('f4b2a6e72903465b9f3ee44197ac5e4d','margin_and_support','52ed9b9a2e314f4d8cb3ec35a58c540a','SolutionCell');
INSERT INTO "base_cell" VALUES('b2f872ee7e9045eba2238a361007d733','svm_objective','52ed9b9a2e314f4d8cb3ec35a58c540a','SolutionCell');
INSERT INTO "base_cell" VALUES('351e80b7415a4d25a6ed4da7d5d4b8bf','train_svm','52ed9b9a2e314f4d8cb3ec35a58c540a','SolutionCell');
INSERT INTO "base_cell" VALUES('8029554152fd49ffbe53b6fe9ef6f1bf','why_soft_margin','52ed9b9a2e314f4d8cb3ec35a58c540a','SolutionCell');
INSERT INTO "base_cell" VALUES('fd9c2104eb92458c9c44251eb7519f2d','four_kernels','52ed9b9a2e314f4d8cb3ec35a58c540a','SolutionCell');
INSERT INTO "base_cell" VALUES('01fffda510d04961b7ccc30f8f1e3b21','quadratic_lift','52ed9b9a2e314f4d8cb3ec35a58c540a','SolutionCell');
INSERT INTO "base_cell" VALUES('78721edb3b6f4621b40b8421226e38ab','mercer_test','52ed9b9a2e314f4d8cb3ec35a58c540a','SolutionCell');
INSERT INTO "base_cell" VALUES('fb5600da43f74b7c907def51efcba40a','dual_svm','52ed9b9a2e314f4d8cb3ec35a58c540a','SolutionCell');
INSERT INTO "base_cell" VALUES('6f07e06b66fd4850b92bee95c4ec9972','why_support_vectors','52ed9b9a2e314f4d8cb3ec35a58c540a','SolutionCell');
INSERT INTO "base_cell" VALUES('8c072c22f876409d965a8977f2315786','grid_search','52ed9b9a2e314f4d8cb3ec35a58c540a','SolutionCell');
INSERT INTO "base_cell" VALUES('b7dec9360cfe4e1da8d3a0304d88090b','why_grid_search','52ed9b9a2e314f4d8cb3ec35a58c540a','SolutionCell');
INSERT INTO "base_cell" VALUES('6cf83855fd7540eca601484dc08b5571','many_classes','52ed9b9a2e314f4d8cb3ec35a58c540a','SolutionCell');
INSERT INTO "base_cell" VALUES('673b22dfe9944c2584a5b18615287e02','adaboost','52ed9b9a2e314f4d8cb3ec35a58c540a','SolutionCell');
INSERT INTO "base_cell" VALUES('298e2ab0299f4db696e25c319bb79ccb','random_forest','52ed9b9a2e314f4d8cb3ec35a58c540a','SolutionCell');
INSERT INTO "base_cell" VALUES('c462c302f9d74080a477223af2dda256','two_layer_network','52ed9b9a2e314f4d8cb3ec35a58c540a','SolutionCell');
INSERT INTO "base_cell" VALUES('361f3ec0bb164248bb525680ca35f266','k_means','52ed9b9a2e314f4d8cb3ec35a58c540a','SolutionCell');
INSERT INTO "base_cell" VALUES('345235b8c56d442694f7b5c052086951','gaussian_mixture','52ed9b9a2e314f4d8cb3ec35a58c540a','SolutionCell');
INSERT INTO "base_cell" VALUES('1f64d72e605b429a8a38a1a7b819a059','normalise_patches-check','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('ddd28ac0e8844a7f868ab76b65bb2b2f','cross_correlation-check','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('2c608a84298f45d2b68d2f8edd5e8dde','gabor_kernel-check','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('8d99c230dc8547b98b21f87592e07807','gabor_envelope-check','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('44d3c996b7ee443c8078d1868f312607','why_envelope','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('af1a81e7c37d40b7bc3cb8efd4a18039','normalised_log-check','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('a5d95f7f6b764827a0859d2dee07a854','scale_space_extrema-check','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('5c70eca080ea4c319121d913892b05c2','why_sigma_squared','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('89cecc482e664d18b2a83ca159eab9f4','dog_keypoints-check','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('172d86c1e0cb42b68a150eb99bc9970b','orientation_histograms-check','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('90396b7512b2435aa295960c63777756','hog_blocks-check','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('5438d8d658534cb4b13a4d76816034ef','why_hog_invariance','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('2338ce129f77422fbdf1f891f809a45d','sift_descriptor-check','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('31a7f81ce47a4dd586e09bc79c180429','ratio_test_matches-check','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('45631a600071411389a102e66a6dfdcd','sliding_window-check','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('3ecf3396d57d4c328a15ff4624a55b0a','non_max_suppression-check','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('16ddf51450d646dd8521d2dd36f859a3','average_precision-check','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('42ba0a3a3ed84ab48373f543ae04c608','why_suppress','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('6d68c710c0ea4aaaac1f349e5c5d36ce','ransac_homography-check','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('9b796d6006f74dc09a7ba12afd02ca8e','dense_daisy-check','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('988f9d4d4f53440ca6e37c1d3b0e4caf','log_polar-check','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('4ae6c470eb134f8a8fcc712a95beca88','zero_crossings-check','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('07f0670f7a234c288dba09e9f106da91','integral_image-check','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('55284963cee941e89e66064460ed1d62','star_model-check','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('600fd8cefcff4d89af8c23a931978f8e','boundary_detector-check','8e52bc1ba95642bca99c164555d9b20a','GradeCell');
INSERT INTO "base_cell" VALUES('368565fc37764b6a84367dd14ef1b061','normalise_patches','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('772de5611a774bd9ac428b8e672cb0e3','cross_correlation','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('a99747486f944a59b995e4f3d9970176','gabor_kernel','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('8c607746e23a4a4d9ce955925aea21cc','gabor_envelope','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('9bebcd07dcfe421ab08bc341957e3117','why_envelope','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('8544f9f7550d4ce6b7817c22f8b31bbd','normalised_log','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('9ed38bceeec341a984c695b540b50179','scale_space_extrema','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('47d93a34b93049708fc9e67e4aaf5adf','why_sigma_squared','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('8cf3f897f1a44bb883912c9eee99bdb5','dog_keypoints','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('796cfd6107514862a713509b26ff1002','orientation_histograms','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('4cdec933cd5d4a8ab36f3238345a6574','hog_blocks','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('764c7ce020d4404881e929258943fd3c','why_hog_invariance','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('d266c7112b3342e9997d2e93a0f20ede','sift_descriptor','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('1fd0bd7d4e984724924af8e6968c5a3b','ratio_test_matches','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('c9ef906cafd0473b909e2b5993bbd0c1','sliding_window','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('871daad3e41f478aaebd969010c031a9','non_max_suppression','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('6430902d498d4e3ca41a4c0b0a9e0b8d','average_precision','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('898d16963e954cc7944328ac77b41bf2','why_suppress','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('15e9cdda790845c3b51cab466d9820e4','ransac_homography','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('0e57f4492ffa460aa5b8e94cec63eaef','dense_daisy','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('9816bfe051bf4cff9e01ae9c32a6de98','log_polar','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('0189489df15c4e78b333742bfd3ddcc5','zero_crossings','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('083cc8195f8e4596956b3171609936a7','integral_image','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('464da99a19a0481999c20c5bf83a3ec3','star_model','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('daee83738d8b4e148fdf223c6c97a775','boundary_detector','8e52bc1ba95642bca99c164555d9b20a','SolutionCell');
INSERT INTO "base_cell" VALUES('77303edd6d28489393a3b2256b4ea7f6','stratified_split-check','17c2a32d0596474db4501f26b8e6dacb','GradeCell');
INSERT INTO "base_cell" VALUES('22b28df3309149d6a8cef7bc71732667','eigenfaces-check','17c2a32d0596474db4501f26b8e6dacb','GradeCell');
INSERT INTO "base_cell" VALUES('d42a7be85e5347099425945fefeb76d7','face_space_distance-check','17c2a32d0596474db4501f26b8e6dacb','GradeCell');
INSERT INTO "base_cell" VALUES('6855d6cb53df441da26de881fea673aa','analysis_faces','17c2a32d0596474db4501f26b8e6dacb','GradeCell');
INSERT INTO "base_cell" VALUES('35e34e97b90a41f282f1cf62647240c1','confusion_matrix-check','17c2a32d0596474db4501f26b8e6dacb','GradeCell');
INSERT INTO "base_cell" VALUES('436df790b98a44a381bf605a16b91b50','gist-check','17c2a32d0596474db4501f26b8e6dacb','GradeCell');
INSERT INTO "base_cell" VALUES('ba99865ce0c14f459162a5a7eaff11d0','learn_vocabulary-check','17c2a32d0596474db4501f26b8e6dacb','GradeCell');
INSERT INTO "base_cell" VALUES('1f90aaf9a7ee445aa3f56dbc721976c7','bag_of_words-check','17c2a32d0596474db4501f26b8e6dacb','GradeCell');
INSERT INTO "base_cell" VALUES('ee13fecdee8c476496e61e62005fe1ca','chi_squared_kernel-check','17c2a32d0596474db4501f26b8e6dacb','GradeCell');
INSERT INTO "base_cell" VALUES('658ce17787f14c78afc2b00674d9a49d','select_and_predict-check','17c2a32d0596474db4501f26b8e6dacb','GradeCell');
INSERT INTO "base_cell" VALUES('a8f935a4431a49ceb34b9c4a598e874c','analysis_features','17c2a32d0596474db4501f26b8e6dacb','GradeCell');
INSERT INTO "base_cell" VALUES('c5c14d0b78cc40eca1d9480d6c405b45','score_matches-check','17c2a32d0596474db4501f26b8e6dacb','GradeCell');
INSERT INTO "base_cell" VALUES('2eca7d23657d40bab28f964c82f56bc8','blend_mosaic-check','17c2a32d0596474db4501f26b8e6dacb','GradeCell');
INSERT INTO "base_cell" VALUES('3220cf7b3a154679a6b3c7c6e190a83b','analysis_matching','17c2a32d0596474db4501f26b8e6dacb','GradeCell');
INSERT INTO "base_cell" VALUES('5abcb51e264946c0b4d13dc32b7fff21','label_windows-check','17c2a32d0596474db4501f26b8e6dacb','GradeCell');
INSERT INTO "base_cell" VALUES('25c4e77386af46f2b7c10deb19770888','sample_negatives-check','17c2a32d0596474db4501f26b8e6dacb','GradeCell');
INSERT INTO "base_cell" VALUES('56af8b16ba2b4c478ff8f6d28749628b','false_alarms_at_recall-check','17c2a32d0596474db4501f26b8e6dacb','GradeCell');
INSERT INTO "base_cell" VALUES('5de30010dc6848ab8ffec9feb70684c9','hard_negative_mining-check','17c2a32d0596474db4501f26b8e6dacb','GradeCell');
INSERT INTO "base_cell" VALUES('324aba968942468ca2f0e6ef381143d9','exemplar_svms-check','17c2a32d0596474db4501f26b8e6dacb','GradeCell');
INSERT INTO "base_cell" VALUES('da80f377108849ae9c7e9da8bba20920','analysis_detection','17c2a32d0596474db4501f26b8e6dacb','GradeCell');
INSERT INTO "base_cell" VALUES('6f3a32b223d347e7861085d49c555305','challenge-check','17c2a32d0596474db4501f26b8e6dacb','GradeCell');
INSERT INTO "base_cell" VALUES('754bd65687634ff4bbfad0cfda031d9b','analysis_challenge','17c2a32d0596474db4501f26b8e6dacb','GradeCell');
INSERT INTO "base_cell" VALUES('0501d2f17ccd4f27ac24851784ee7c27','stratified_split','17c2a32d0596474db4501f26b8e6dacb','SolutionCell');
INSERT INTO "base_cell" VALUES('2e361fc89cae42199f74196342a6bf22','eigenfaces','17c2a32d0596474db4501f26b8e6dacb','SolutionCell');
INSERT INTO "base_cell" VALUES('9a4d95a037ee4a3bb55c5ada19139c68','face_space_distance','17c2a32d0596474db4501f26b8e6dacb','SolutionCell');
INSERT INTO "base_cell" VALUES('8b6d26e9ed8d4f2881170f58610beffb','analysis_faces','17c2a32d0596474db4501f26b8e6dacb','SolutionCell');
INSERT INTO "base_cell" VALUES('497829efbb8642f8a61f2d6ae85475d3','confusion_matrix','17c2a32d0596474db4501f26b8e6dacb','SolutionCell');
INSERT INTO "base_cell" VALUES('056e3019f8e042af8fccc0be3cab03ca','gist','17c2a32d0596474db4501f26b8e6dacb','SolutionCell');
INSERT INTO "base_cell" VALUES('ed43ef8a037c42a586d01c97dd7d40e7','learn_vocabulary','17c2a32d0596474db4501f26b8e6dacb','SolutionCell');
INSERT INTO "base_cell" VALUES('fc6ca43aec8649e69ddb1ecdbee2195d','bag_of_words','17c2a32d0596474db4501f26b8e6dacb','SolutionCell');
INSERT INTO "base_cell" VALUES('c37f60a0072940f4bf52a4bbbbb57563','chi_squared_kernel','17c2a32d0596474db4501f26b8e6dacb','SolutionCell');
INSERT INTO "base_cell" VALUES('6614a24d36f54c58a3fa04567f7c1a9b','select_and_predict','17c2a32d0596474db4501f26b8e6dacb','SolutionCell');
INSERT INTO "base_cell" VALUES('994d62b91af8470e80a1d32c351ecdea','analysis_features','17c2a32d0596474db4501f26b8e6dacb','SolutionCell');
INSERT INTO "base_cell" VALUES('5371013ac7ca4ccea005aedd38001184','score_matches','17c2a32d0596474db4501f26b8e6dacb','SolutionCell');
INSERT INTO "base_cell" VALUES('1750f0781e91451492b9868ac5a84dc4','blend_mosaic','17c2a32d0596474db4501f26b8e6dacb','SolutionCell');
INSERT INTO "base_cell" VALUES('6174f8475ff344b592d0c37d4724a577','analysis_matching','17c2a32d0596474db4501f26b8e6dacb','SolutionCell');
INSERT INTO "base_cell" VALUES('1af63a435fa1408ab15cbf17457729ad','label_windows','17c2a32d0596474db4501f26b8e6dacb','SolutionCell');
INSERT INTO "base_cell" VALUES('f26ff6e28ae24308bd44d4a10bee8522','sample_negatives','17c2a32d0596474db4501f26b8e6dacb','SolutionCell');
INSERT INTO "base_cell" VALUES('d47eef1cf5aa4e539d60f559ffd5fe7c','false_alarms_at_recall','17c2a32d0596474db4501f26b8e6dacb','SolutionCell');
INSERT INTO "base_cell" VALUES('6d750791084649b592f4d599adac2214','hard_negative_mining','17c2a32d0596474db4501f26b8e6dacb','SolutionCell');
INSERT INTO "base_cell" VALUES('7a36bbe751404bdab3bf752f89fb0675','exemplar_svms','17c2a32d0596474db4501f26b8e6dacb','SolutionCell');
INSERT INTO "base_cell" VALUES('a3e82ef8e0474b97aa159011901d4074','analysis_detection','17c2a32d0596474db4501f26b8e6dacb','SolutionCell');
INSERT INTO "base_cell" VALUES('c608b38516b3479cb012fc88fb9d395b','challenge','17c2a32d0596474db4501f26b8e6dacb','SolutionCell');
INSERT INTO "base_cell" VALUES('3e1c08cb24ac4d03ae606ff4c59e89e7','analysis_challenge','17c2a32d0596474db4501f26b8e6dacb','SolutionCell');
CREATE TABLE comment (
	id VARCHAR(32) NOT NULL, 
	notebook_id VARCHAR(32), 
	cell_id VARCHAR(32), 
	auto_comment TEXT, 
	manual_comment TEXT, 
	PRIMARY KEY (id), 
	UNIQUE (cell_id, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES submitted_notebook (id), 
	FOREIGN KEY(cell_id) REFERENCES base_cell (id)
);
INSERT INTO "comment" VALUES('c16a82f157c549cc8af989617328e4e6','4241d7e9c832441fb25c0bfade637e9f','fc3bf1665c4549fa915ae23a6fd759b6',NULL,'Half, for the loop.');
INSERT INTO "comment" VALUES('c8e073e9ec47445e855885be9d6ed848','4241d7e9c832441fb25c0bfade637e9f','7dd61b6a7a43466d93edb3083ea165c7',NULL,NULL);
INSERT INTO "comment" VALUES('c0af3726c1b24e09b9d9b3dd7f7addef','4241d7e9c832441fb25c0bfade637e9f','9561e878769b441c9b29755000339eb8',NULL,'Presque, 01: it''s the $\lambda$ that matters.');
INSERT INTO "comment" VALUES('3319494c53404ea1987aeb82ca1cf8ca','4241d7e9c832441fb25c0bfade637e9f','c21ebc344e404c04bf5a8ae09605f5c8',NULL,NULL);
INSERT INTO "comment" VALUES('5fd91dd300d44013ac9e2cd6e1cf084c','4241d7e9c832441fb25c0bfade637e9f','0cd631a2a53147dd99164164cc24d6f7',NULL,NULL);
INSERT INTO "comment" VALUES('64bf912f1b5f4ac0b6281fbd2921949f','4241d7e9c832441fb25c0bfade637e9f','4be01df5340c4424b7ae5008aa628e75',NULL,NULL);
INSERT INTO "comment" VALUES('53b0456521a142fb8ee1803794ec1b1e','4241d7e9c832441fb25c0bfade637e9f','3ed2777641944334ad96fd0741651746',NULL,NULL);
INSERT INTO "comment" VALUES('767dd07435ec490a87bf93de4ae5e971','4241d7e9c832441fb25c0bfade637e9f','d5ba76d70f334d038714a91a27b30a3e',NULL,NULL);
INSERT INTO "comment" VALUES('2ed2c08e46f64f27859d76e8991cc91c','4241d7e9c832441fb25c0bfade637e9f','98e8efdf67e9434681d7c84726c8a6a4',NULL,NULL);
INSERT INTO "comment" VALUES('037d098c44f748aea1cdd4c807884b04','4241d7e9c832441fb25c0bfade637e9f','136e4f777b24454fb6207b6693c97248',NULL,NULL);
INSERT INTO "comment" VALUES('94df47636ba04992bac3fb9da5d4394d','4241d7e9c832441fb25c0bfade637e9f','3cf87f89b3144760afaf8937c2710679',NULL,NULL);
INSERT INTO "comment" VALUES('4498a6ea02f040a5b3a6dc448d89813a','4241d7e9c832441fb25c0bfade637e9f','e169d44220b94e8dbab2b4fbcb7c7546',NULL,NULL);
INSERT INTO "comment" VALUES('850659c126cc498bb8dcc6da164bbc42','4241d7e9c832441fb25c0bfade637e9f','325b5c0f122a46fabc0df81b380dd437',NULL,NULL);
INSERT INTO "comment" VALUES('17e7dce1eeb046afb19c3b90ca23af58','4241d7e9c832441fb25c0bfade637e9f','44fd30ae94b04cb8a5f66f32d8389d2b',NULL,NULL);
INSERT INTO "comment" VALUES('526d9623bea2409991b1fdb4d3df9ab5','4241d7e9c832441fb25c0bfade637e9f','915fedab145c46a988f445a6e777b0f3',NULL,NULL);
INSERT INTO "comment" VALUES('70a54416ae3d4a0ea77a0b4dbcb6be36','4241d7e9c832441fb25c0bfade637e9f','166957addb9a4983a6a1c313f07101b7',NULL,NULL);
INSERT INTO "comment" VALUES('6eb243ad415f420ea032b74c54dc9733','4241d7e9c832441fb25c0bfade637e9f','a0eb78ce2c274642b802b0967068008a',NULL,NULL);
INSERT INTO "comment" VALUES('e549658a751a47838481f4e445aa4cd6','4241d7e9c832441fb25c0bfade637e9f','8e3fd164f05c453c96c9955d29e77f6b',NULL,NULL);
INSERT INTO "comment" VALUES('71a7394f7c944192843446bfd25f6af4','4241d7e9c832441fb25c0bfade637e9f','609f2c48131348e0a765149de32c6909',NULL,NULL);
INSERT INTO "comment" VALUES('ed92491cf0d64dffaace2d11c047bb06','4241d7e9c832441fb25c0bfade637e9f','2b756a9a7e3d4935ba5c101421116556',NULL,NULL);
INSERT INTO "comment" VALUES('0592c1c7c2f5403bacb52baaa120796a','4241d7e9c832441fb25c0bfade637e9f','3284125b2bd146e59eef26c339db36b9',NULL,NULL);
INSERT INTO "comment" VALUES('8c130f4888e14d9a8c59a30e9b62e0b2','be1601ad55b341a5aac4b62fc1184f8a','fc3bf1665c4549fa915ae23a6fd759b6',NULL,NULL);
INSERT INTO "comment" VALUES('363f64d34e5b4065b446cf9b6f639e27','be1601ad55b341a5aac4b62fc1184f8a','7dd61b6a7a43466d93edb3083ea165c7',NULL,NULL);
INSERT INTO "comment" VALUES('5c87e5b5c1014250b7eac6264d06f9cf','be1601ad55b341a5aac4b62fc1184f8a','9561e878769b441c9b29755000339eb8',NULL,'Presque, 02: it''s the $\lambda$ that matters.');
INSERT INTO "comment" VALUES('95d95ce51d744b58a56be6a88997c1cd','be1601ad55b341a5aac4b62fc1184f8a','c21ebc344e404c04bf5a8ae09605f5c8',NULL,NULL);
INSERT INTO "comment" VALUES('fb8144e3e2f74859aadae970e135af29','be1601ad55b341a5aac4b62fc1184f8a','0cd631a2a53147dd99164164cc24d6f7',NULL,NULL);
INSERT INTO "comment" VALUES('185707ebd3f641389f381cbb8e45fbca','be1601ad55b341a5aac4b62fc1184f8a','4be01df5340c4424b7ae5008aa628e75',NULL,NULL);
INSERT INTO "comment" VALUES('f241a463efc44dba91de2119960f1c8f','be1601ad55b341a5aac4b62fc1184f8a','3ed2777641944334ad96fd0741651746',NULL,NULL);
INSERT INTO "comment" VALUES('0cac96f0497f428e81acdf37f2e6afe6','be1601ad55b341a5aac4b62fc1184f8a','d5ba76d70f334d038714a91a27b30a3e',NULL,NULL);
INSERT INTO "comment" VALUES('1434458b6aaa49abbab884fe7497b265','be1601ad55b341a5aac4b62fc1184f8a','98e8efdf67e9434681d7c84726c8a6a4',NULL,NULL);
INSERT INTO "comment" VALUES('c384819797714998aae49b6cb53aa1ac','be1601ad55b341a5aac4b62fc1184f8a','136e4f777b24454fb6207b6693c97248',NULL,NULL);
INSERT INTO "comment" VALUES('813f7d8d2bad4c57817496d4cc5a285a','be1601ad55b341a5aac4b62fc1184f8a','3cf87f89b3144760afaf8937c2710679',NULL,NULL);
INSERT INTO "comment" VALUES('b36c1925d46a46b7b2113693a1824117','be1601ad55b341a5aac4b62fc1184f8a','e169d44220b94e8dbab2b4fbcb7c7546',NULL,NULL);
INSERT INTO "comment" VALUES('2b78fa8fe64b4e9c8fef1bbb81e10542','be1601ad55b341a5aac4b62fc1184f8a','325b5c0f122a46fabc0df81b380dd437',NULL,NULL);
INSERT INTO "comment" VALUES('fcd3e1d35975455ea6b43e2cab6b513d','be1601ad55b341a5aac4b62fc1184f8a','44fd30ae94b04cb8a5f66f32d8389d2b',NULL,NULL);
INSERT INTO "comment" VALUES('fe090d14151c42a19e52649aef9f8936','be1601ad55b341a5aac4b62fc1184f8a','915fedab145c46a988f445a6e777b0f3',NULL,NULL);
INSERT INTO "comment" VALUES('f71e3bc0340d4a5eba7a01f1457d977b','be1601ad55b341a5aac4b62fc1184f8a','166957addb9a4983a6a1c313f07101b7',NULL,NULL);
INSERT INTO "comment" VALUES('d941accaaeef44f9a87b4fde056fcf62','be1601ad55b341a5aac4b62fc1184f8a','a0eb78ce2c274642b802b0967068008a',NULL,NULL);
INSERT INTO "comment" VALUES('64f8e3773efe431b84a50802259332c4','be1601ad55b341a5aac4b62fc1184f8a','8e3fd164f05c453c96c9955d29e77f6b',NULL,NULL);
INSERT INTO "comment" VALUES('887d6ff01de04606b29e108c5d202fcf','be1601ad55b341a5aac4b62fc1184f8a','609f2c48131348e0a765149de32c6909',NULL,NULL);
INSERT INTO "comment" VALUES('db2ef86e2e15479083d1ed6fee027ce6','be1601ad55b341a5aac4b62fc1184f8a','2b756a9a7e3d4935ba5c101421116556',NULL,NULL);
INSERT INTO "comment" VALUES('f596525792aa4bd4a7668b7136c8698d','be1601ad55b341a5aac4b62fc1184f8a','3284125b2bd146e59eef26c339db36b9',NULL,NULL);
INSERT INTO "comment" VALUES('ba66c65bf40e425fa551c83b23700d85','f5a473baee814eacab5a01cb117d425e','fc3bf1665c4549fa915ae23a6fd759b6',NULL,NULL);
INSERT INTO "comment" VALUES('d94caea0640245428ec2faf1fda00033','f5a473baee814eacab5a01cb117d425e','7dd61b6a7a43466d93edb3083ea165c7',NULL,NULL);
INSERT INTO "comment" VALUES('503a0b1a51ec472e9e33dcd430094eb4','f5a473baee814eacab5a01cb117d425e','9561e878769b441c9b29755000339eb8',NULL,'Presque, 03: it''s the $\lambda$ that matters.');
INSERT INTO "comment" VALUES('58e4be93f6814df0ae8d74961f6b2906','f5a473baee814eacab5a01cb117d425e','c21ebc344e404c04bf5a8ae09605f5c8',NULL,NULL);
INSERT INTO "comment" VALUES('053a2d312408483eb3a7ba864c16f3a2','f5a473baee814eacab5a01cb117d425e','0cd631a2a53147dd99164164cc24d6f7',NULL,NULL);
INSERT INTO "comment" VALUES('18d5b78ce75e437d8dc878757abef70e','f5a473baee814eacab5a01cb117d425e','4be01df5340c4424b7ae5008aa628e75',NULL,NULL);
INSERT INTO "comment" VALUES('1877dda770ea43fd9bc0f417395c9072','f5a473baee814eacab5a01cb117d425e','3ed2777641944334ad96fd0741651746',NULL,NULL);
INSERT INTO "comment" VALUES('5766793c95534d1b841a16d4e70cd075','f5a473baee814eacab5a01cb117d425e','d5ba76d70f334d038714a91a27b30a3e',NULL,NULL);
INSERT INTO "comment" VALUES('c6d77ea6a5d54067a457b27f4525559e','f5a473baee814eacab5a01cb117d425e','98e8efdf67e9434681d7c84726c8a6a4',NULL,NULL);
INSERT INTO "comment" VALUES('bfb7d093a6884a4a9ec379e090df9714','f5a473baee814eacab5a01cb117d425e','136e4f777b24454fb6207b6693c97248',NULL,NULL);
INSERT INTO "comment" VALUES('f8057127f84f44458ed1b2d2d7e320f9','f5a473baee814eacab5a01cb117d425e','3cf87f89b3144760afaf8937c2710679',NULL,NULL);
INSERT INTO "comment" VALUES('be465968625d40bc9f8639736b8ccbc8','f5a473baee814eacab5a01cb117d425e','e169d44220b94e8dbab2b4fbcb7c7546',NULL,NULL);
INSERT INTO "comment" VALUES('a2d2fed9f17342d397d0b6286fddc9e1','f5a473baee814eacab5a01cb117d425e','325b5c0f122a46fabc0df81b380dd437',NULL,NULL);
INSERT INTO "comment" VALUES('5d12111805ee48cda650618a99d7f563','f5a473baee814eacab5a01cb117d425e','44fd30ae94b04cb8a5f66f32d8389d2b',NULL,NULL);
INSERT INTO "comment" VALUES('0f6deb0415d64b6f9f2ef368013daee6','f5a473baee814eacab5a01cb117d425e','915fedab145c46a988f445a6e777b0f3',NULL,NULL);
INSERT INTO "comment" VALUES('05bf6a46fa6e4d8e820f9c91814df7dc','f5a473baee814eacab5a01cb117d425e','166957addb9a4983a6a1c313f07101b7',NULL,NULL);
INSERT INTO "comment" VALUES('235badc9b14843a5bfafa4bd6f57707c','f5a473baee814eacab5a01cb117d425e','a0eb78ce2c274642b802b0967068008a',NULL,NULL);
INSERT INTO "comment" VALUES('3cb9b11ebdad44c3a08b4b193ba6f5de','f5a473baee814eacab5a01cb117d425e','8e3fd164f05c453c96c9955d29e77f6b',NULL,NULL);
INSERT INTO "comment" VALUES('6c16bb9b5d864fc880c2640c444836b0','f5a473baee814eacab5a01cb117d425e','609f2c48131348e0a765149de32c6909',NULL,NULL);
INSERT INTO "comment" VALUES('2323bd20d1af4209ae7c76ffdf8aa81c','f5a473baee814eacab5a01cb117d425e','2b756a9a7e3d4935ba5c101421116556',NULL,NULL);
INSERT INTO "comment" VALUES('a223fc7d9eee47e4a49083cd559aa44a','f5a473baee814eacab5a01cb117d425e','3284125b2bd146e59eef26c339db36b9',NULL,NULL);
INSERT INTO "comment" VALUES('32237392f8074010a02e8cc9ac913ff2','4a5cb721537b4f35b2b307b1f8adbf9e','fc3bf1665c4549fa915ae23a6fd759b6',NULL,NULL);
INSERT INTO "comment" VALUES('8592bfbbc71846419bd2eaec58b6effb','4a5cb721537b4f35b2b307b1f8adbf9e','7dd61b6a7a43466d93edb3083ea165c7',NULL,NULL);
INSERT INTO "comment" VALUES('ba43ceccac0b4946a2bfe673581ad7eb','4a5cb721537b4f35b2b307b1f8adbf9e','9561e878769b441c9b29755000339eb8',NULL,'Presque, 04: it''s the $\lambda$ that matters.');
INSERT INTO "comment" VALUES('fccb7386aa06483397ff3385d410aae6','4a5cb721537b4f35b2b307b1f8adbf9e','c21ebc344e404c04bf5a8ae09605f5c8',NULL,NULL);
INSERT INTO "comment" VALUES('20f277bff6b94fdc9a179050737ac699','4a5cb721537b4f35b2b307b1f8adbf9e','0cd631a2a53147dd99164164cc24d6f7',NULL,NULL);
INSERT INTO "comment" VALUES('540bac16ae0549d8822d37fc5a1c25a4','4a5cb721537b4f35b2b307b1f8adbf9e','4be01df5340c4424b7ae5008aa628e75',NULL,NULL);
INSERT INTO "comment" VALUES('25fd698dd88f4fb9a4d9949c14de5fe9','4a5cb721537b4f35b2b307b1f8adbf9e','3ed2777641944334ad96fd0741651746',NULL,NULL);
INSERT INTO "comment" VALUES('d521ec6dea324fa7bc7594bbbb091f17','4a5cb721537b4f35b2b307b1f8adbf9e','d5ba76d70f334d038714a91a27b30a3e',NULL,NULL);
INSERT INTO "comment" VALUES('df60f248fee1455a856c13af96ed8cd8','4a5cb721537b4f35b2b307b1f8adbf9e','98e8efdf67e9434681d7c84726c8a6a4',NULL,NULL);
INSERT INTO "comment" VALUES('af31a202f72d4bbc93cc8c3e266d986a','4a5cb721537b4f35b2b307b1f8adbf9e','136e4f777b24454fb6207b6693c97248',NULL,NULL);
INSERT INTO "comment" VALUES('373f5f4cd8104ce895815896a28e5909','4a5cb721537b4f35b2b307b1f8adbf9e','3cf87f89b3144760afaf8937c2710679',NULL,NULL);
INSERT INTO "comment" VALUES('81ee7314409c45de9e0901dff2e5683b','4a5cb721537b4f35b2b307b1f8adbf9e','e169d44220b94e8dbab2b4fbcb7c7546',NULL,NULL);
INSERT INTO "comment" VALUES('b6746491becd4387bc7a563b829c5b97','4a5cb721537b4f35b2b307b1f8adbf9e','325b5c0f122a46fabc0df81b380dd437',NULL,NULL);
INSERT INTO "comment" VALUES('3e2bbbfaff62434a8b5177d389f2cd68','4a5cb721537b4f35b2b307b1f8adbf9e','44fd30ae94b04cb8a5f66f32d8389d2b',NULL,NULL);
INSERT INTO "comment" VALUES('6f04778a207245eb85585074b4b6909a','4a5cb721537b4f35b2b307b1f8adbf9e','915fedab145c46a988f445a6e777b0f3',NULL,NULL);
INSERT INTO "comment" VALUES('cc0eb46f9f784a86944708291f38e558','4a5cb721537b4f35b2b307b1f8adbf9e','166957addb9a4983a6a1c313f07101b7',NULL,NULL);
INSERT INTO "comment" VALUES('002d90ce2f6d4e4fb397270fdceb620b','4a5cb721537b4f35b2b307b1f8adbf9e','a0eb78ce2c274642b802b0967068008a',NULL,NULL);
INSERT INTO "comment" VALUES('272e9a683c89491db43b241547975605','4a5cb721537b4f35b2b307b1f8adbf9e','8e3fd164f05c453c96c9955d29e77f6b',NULL,NULL);
INSERT INTO "comment" VALUES('3a81205729d54e32bda3b29395e94994','4a5cb721537b4f35b2b307b1f8adbf9e','609f2c48131348e0a765149de32c6909',NULL,NULL);
INSERT INTO "comment" VALUES('d6e4b9b0d52949528f0fafd1cfc46d33','4a5cb721537b4f35b2b307b1f8adbf9e','2b756a9a7e3d4935ba5c101421116556',NULL,NULL);
INSERT INTO "comment" VALUES('b50cf160aa074500a2e770111d4fb964','4a5cb721537b4f35b2b307b1f8adbf9e','3284125b2bd146e59eef26c339db36b9',NULL,NULL);
INSERT INTO "comment" VALUES('63e3448e933149ab9ac96b75af61bd5e','3985dfb85327406c89cf494890280e6d','fc3bf1665c4549fa915ae23a6fd759b6',NULL,NULL);
INSERT INTO "comment" VALUES('6d10424235134e6996649ae8bdfbb769','3985dfb85327406c89cf494890280e6d','7dd61b6a7a43466d93edb3083ea165c7',NULL,NULL);
INSERT INTO "comment" VALUES('f7d40d155853408aaeb0d296a9ba782a','3985dfb85327406c89cf494890280e6d','9561e878769b441c9b29755000339eb8',NULL,NULL);
INSERT INTO "comment" VALUES('1fa6ab96d82a4d71a2ab83d87044eada','3985dfb85327406c89cf494890280e6d','c21ebc344e404c04bf5a8ae09605f5c8',NULL,NULL);
INSERT INTO "comment" VALUES('0dae17e6802f4155a33816634bc58bc5','3985dfb85327406c89cf494890280e6d','0cd631a2a53147dd99164164cc24d6f7',NULL,NULL);
INSERT INTO "comment" VALUES('5815c30fdd7e4e1c8b71928b642d292b','3985dfb85327406c89cf494890280e6d','4be01df5340c4424b7ae5008aa628e75',NULL,NULL);
INSERT INTO "comment" VALUES('05e3f0eef3e94f479c975dbb08acf167','3985dfb85327406c89cf494890280e6d','3ed2777641944334ad96fd0741651746',NULL,NULL);
INSERT INTO "comment" VALUES('b28623d25fcc47f7bf72b5aca5882ae5','3985dfb85327406c89cf494890280e6d','d5ba76d70f334d038714a91a27b30a3e',NULL,NULL);
INSERT INTO "comment" VALUES('121c8f54cb2c4062b9b250a076886491','3985dfb85327406c89cf494890280e6d','98e8efdf67e9434681d7c84726c8a6a4',NULL,NULL);
INSERT INTO "comment" VALUES('590c86e4f9b5475f836d20cd124b9b1a','3985dfb85327406c89cf494890280e6d','136e4f777b24454fb6207b6693c97248',NULL,NULL);
INSERT INTO "comment" VALUES('8ed6eac9fa4a4389b20268277ff85a02','3985dfb85327406c89cf494890280e6d','3cf87f89b3144760afaf8937c2710679',NULL,NULL);
INSERT INTO "comment" VALUES('ce3436245869454b971331d9f57ad9ce','3985dfb85327406c89cf494890280e6d','e169d44220b94e8dbab2b4fbcb7c7546',NULL,NULL);
INSERT INTO "comment" VALUES('bd58c7cb157d4748afef577994be5b4e','3985dfb85327406c89cf494890280e6d','325b5c0f122a46fabc0df81b380dd437',NULL,NULL);
INSERT INTO "comment" VALUES('2c1f7f9e6a04428f9b0f9995b0d24387','3985dfb85327406c89cf494890280e6d','44fd30ae94b04cb8a5f66f32d8389d2b',NULL,NULL);
INSERT INTO "comment" VALUES('3fafe888ba974a00a6304b9a268ae80d','3985dfb85327406c89cf494890280e6d','915fedab145c46a988f445a6e777b0f3',NULL,NULL);
INSERT INTO "comment" VALUES('bebbba2869e24b8bafcc550eecb1d7ac','3985dfb85327406c89cf494890280e6d','166957addb9a4983a6a1c313f07101b7',NULL,NULL);
INSERT INTO "comment" VALUES('4ab58b1d111243949e9282b5e0d57a48','3985dfb85327406c89cf494890280e6d','a0eb78ce2c274642b802b0967068008a',NULL,NULL);
INSERT INTO "comment" VALUES('a8b9d2d235734f608424183cf1d7d430','3985dfb85327406c89cf494890280e6d','8e3fd164f05c453c96c9955d29e77f6b',NULL,NULL);
INSERT INTO "comment" VALUES('a0d2bbc0f7a24046861e1cb54bc85103','3985dfb85327406c89cf494890280e6d','609f2c48131348e0a765149de32c6909',NULL,NULL);
INSERT INTO "comment" VALUES('d1e697808cab4d1ebb336195997002c9','3985dfb85327406c89cf494890280e6d','2b756a9a7e3d4935ba5c101421116556',NULL,NULL);
INSERT INTO "comment" VALUES('15917d9033514548ba96b998230f3dcc','3985dfb85327406c89cf494890280e6d','3284125b2bd146e59eef26c339db36b9',NULL,NULL);
INSERT INTO "comment" VALUES('363504375ee14f068cd1aeeace175f32','ef4bfc87644844ab92b9cd40cb4ddc82','fc3bf1665c4549fa915ae23a6fd759b6',NULL,NULL);
INSERT INTO "comment" VALUES('944d38a5f5ff490abebd873a7cf63082','ef4bfc87644844ab92b9cd40cb4ddc82','7dd61b6a7a43466d93edb3083ea165c7',NULL,NULL);
INSERT INTO "comment" VALUES('644332c614854e9e90d000b3945efbbc','ef4bfc87644844ab92b9cd40cb4ddc82','9561e878769b441c9b29755000339eb8',NULL,NULL);
INSERT INTO "comment" VALUES('c31395fb499c48ce983656eeff7ee097','ef4bfc87644844ab92b9cd40cb4ddc82','c21ebc344e404c04bf5a8ae09605f5c8',NULL,NULL);
INSERT INTO "comment" VALUES('9b72ac5c602d41cdaadce1da3f545033','ef4bfc87644844ab92b9cd40cb4ddc82','0cd631a2a53147dd99164164cc24d6f7',NULL,NULL);
INSERT INTO "comment" VALUES('f9395cbfd4f0478f906f4da4bb00c722','ef4bfc87644844ab92b9cd40cb4ddc82','4be01df5340c4424b7ae5008aa628e75',NULL,NULL);
INSERT INTO "comment" VALUES('8f6b8ce3ccfe4b47b48374c642754cce','ef4bfc87644844ab92b9cd40cb4ddc82','3ed2777641944334ad96fd0741651746',NULL,NULL);
INSERT INTO "comment" VALUES('6d8c0ad5687744819772ff7b47a2f0bb','ef4bfc87644844ab92b9cd40cb4ddc82','d5ba76d70f334d038714a91a27b30a3e',NULL,NULL);
INSERT INTO "comment" VALUES('d7b7ab5c485543baa597b675add7ec7e','ef4bfc87644844ab92b9cd40cb4ddc82','98e8efdf67e9434681d7c84726c8a6a4',NULL,NULL);
INSERT INTO "comment" VALUES('0046327a117d4bc293af6bc9d27542b2','ef4bfc87644844ab92b9cd40cb4ddc82','136e4f777b24454fb6207b6693c97248',NULL,NULL);
INSERT INTO "comment" VALUES('f0f46e397b014096a34a27a2d78fe7d0','ef4bfc87644844ab92b9cd40cb4ddc82','3cf87f89b3144760afaf8937c2710679',NULL,NULL);
INSERT INTO "comment" VALUES('18a8c38ee67c49ebaae5ca7ac9fd05ab','ef4bfc87644844ab92b9cd40cb4ddc82','e169d44220b94e8dbab2b4fbcb7c7546',NULL,NULL);
INSERT INTO "comment" VALUES('d3f23c6691a24f16a274fd1866baf88b','ef4bfc87644844ab92b9cd40cb4ddc82','325b5c0f122a46fabc0df81b380dd437',NULL,NULL);
INSERT INTO "comment" VALUES('f2271296829544f480136a8a8b9e3bc3','ef4bfc87644844ab92b9cd40cb4ddc82','44fd30ae94b04cb8a5f66f32d8389d2b',NULL,NULL);
INSERT INTO "comment" VALUES('288462844f6f4edaa1ce4e1c60b3be18','ef4bfc87644844ab92b9cd40cb4ddc82','915fedab145c46a988f445a6e777b0f3',NULL,NULL);
INSERT INTO "comment" VALUES('56c5728368fe4a21ad17e79cf5922e15','ef4bfc87644844ab92b9cd40cb4ddc82','166957addb9a4983a6a1c313f07101b7',NULL,NULL);
INSERT INTO "comment" VALUES('41fcd821df5e4a2abe2fdc337e971abd','ef4bfc87644844ab92b9cd40cb4ddc82','a0eb78ce2c274642b802b0967068008a',NULL,NULL);
INSERT INTO "comment" VALUES('0f5e3092d96747fe8997095c613ee8e4','ef4bfc87644844ab92b9cd40cb4ddc82','8e3fd164f05c453c96c9955d29e77f6b',NULL,NULL);
INSERT INTO "comment" VALUES('ed9eea919a264972a2793a0c664b1694','ef4bfc87644844ab92b9cd40cb4ddc82','609f2c48131348e0a765149de32c6909',NULL,NULL);
INSERT INTO "comment" VALUES('b203993c266242bba3acd011eb583035','ef4bfc87644844ab92b9cd40cb4ddc82','2b756a9a7e3d4935ba5c101421116556',NULL,NULL);
INSERT INTO "comment" VALUES('d7e110ebe1b94179a2793a089b477a58','ef4bfc87644844ab92b9cd40cb4ddc82','3284125b2bd146e59eef26c339db36b9',NULL,NULL);
INSERT INTO "comment" VALUES('d970e9ee41714d53a8900cd696d1ff84','e9d9a7a3c5a045a6a5868666405d1c8f','4514787b15364bd285fc68d27f0bd60f',NULL,NULL);
INSERT INTO "comment" VALUES('ac5e23aed9004eaa83db3dddf6f64957','e9d9a7a3c5a045a6a5868666405d1c8f','e0f64d4212b54380b6bfb6b30b5dd0db',NULL,NULL);
INSERT INTO "comment" VALUES('b4cd68b96938415c9c330fd96bbe28aa','e9d9a7a3c5a045a6a5868666405d1c8f','63e5a5a2c9dc4588b1b823024bfc3636',NULL,'Presque, 01: it''s the $\lambda$ that matters.');
INSERT INTO "comment" VALUES('f4f5bab8aa6a4e0eb7281411a0df7dfe','e9d9a7a3c5a045a6a5868666405d1c8f','335aac7bf5f746e6b0ec94759a8e77fd',NULL,NULL);
INSERT INTO "comment" VALUES('cfd0cb7c39c849a3a4c62f5f538e2886','e9d9a7a3c5a045a6a5868666405d1c8f','f4b2a6e72903465b9f3ee44197ac5e4d',NULL,NULL);
INSERT INTO "comment" VALUES('19c821b0d1c64cb0b6f9876a4b0bbf26','e9d9a7a3c5a045a6a5868666405d1c8f','b2f872ee7e9045eba2238a361007d733',NULL,NULL);
INSERT INTO "comment" VALUES('4570f3590430498189803b7d3da315d9','e9d9a7a3c5a045a6a5868666405d1c8f','351e80b7415a4d25a6ed4da7d5d4b8bf',NULL,NULL);
INSERT INTO "comment" VALUES('97b1ac19fbb642ff9a4eeb215460760d','e9d9a7a3c5a045a6a5868666405d1c8f','8029554152fd49ffbe53b6fe9ef6f1bf',NULL,NULL);
INSERT INTO "comment" VALUES('a1ef45acb757431884028119e8c14f88','e9d9a7a3c5a045a6a5868666405d1c8f','fd9c2104eb92458c9c44251eb7519f2d',NULL,NULL);
INSERT INTO "comment" VALUES('86d3b0d60dc6446a979c6be09552629e','e9d9a7a3c5a045a6a5868666405d1c8f','01fffda510d04961b7ccc30f8f1e3b21',NULL,NULL);
INSERT INTO "comment" VALUES('c5bd14d133514f12b387fa5e399424f8','e9d9a7a3c5a045a6a5868666405d1c8f','78721edb3b6f4621b40b8421226e38ab',NULL,NULL);
INSERT INTO "comment" VALUES('85e19b1149fe4830be9d0a87010878e8','e9d9a7a3c5a045a6a5868666405d1c8f','fb5600da43f74b7c907def51efcba40a',NULL,NULL);
INSERT INTO "comment" VALUES('f6a876154f144b55acaa9df2acc868cd','e9d9a7a3c5a045a6a5868666405d1c8f','6f07e06b66fd4850b92bee95c4ec9972',NULL,NULL);
INSERT INTO "comment" VALUES('047d51cf8aa640f7aa48da61dfa660aa','e9d9a7a3c5a045a6a5868666405d1c8f','8c072c22f876409d965a8977f2315786',NULL,NULL);
INSERT INTO "comment" VALUES('6e924c70874b44b3bbd3e33b912bc34e','e9d9a7a3c5a045a6a5868666405d1c8f','b7dec9360cfe4e1da8d3a0304d88090b',NULL,NULL);
INSERT INTO "comment" VALUES('1eb18fb8e8f542bea2cc2f0e2d92a6e1','e9d9a7a3c5a045a6a5868666405d1c8f','6cf83855fd7540eca601484dc08b5571',NULL,NULL);
INSERT INTO "comment" VALUES('835cd93633494e448b59e5b95e43db48','e9d9a7a3c5a045a6a5868666405d1c8f','673b22dfe9944c2584a5b18615287e02',NULL,NULL);
INSERT INTO "comment" VALUES('7fb24051589c4d729faecf3d7c2215a1','e9d9a7a3c5a045a6a5868666405d1c8f','298e2ab0299f4db696e25c319bb79ccb',NULL,NULL);
INSERT INTO "comment" VALUES('ac5225ec1e7e4a3682962dc091c56dc2','e9d9a7a3c5a045a6a5868666405d1c8f','c462c302f9d74080a477223af2dda256',NULL,NULL);
INSERT INTO "comment" VALUES('92d6d8bd3a60491a81ef382332c9a478','e9d9a7a3c5a045a6a5868666405d1c8f','361f3ec0bb164248bb525680ca35f266',NULL,NULL);
INSERT INTO "comment" VALUES('bcce24a6571f411d8f0172a9eb7ccb92','e9d9a7a3c5a045a6a5868666405d1c8f','345235b8c56d442694f7b5c052086951',NULL,NULL);
INSERT INTO "comment" VALUES('37c81e3534fb49848421e4cd1e9391cd','e0f0e1f5ac1c416799164e1eb56d3c7e','4514787b15364bd285fc68d27f0bd60f',NULL,NULL);
INSERT INTO "comment" VALUES('57fb38a925574f7ab9dc865f7f08350a','e0f0e1f5ac1c416799164e1eb56d3c7e','e0f64d4212b54380b6bfb6b30b5dd0db',NULL,NULL);
INSERT INTO "comment" VALUES('bc6ea76c2d4549e28f050ea518ee3839','e0f0e1f5ac1c416799164e1eb56d3c7e','63e5a5a2c9dc4588b1b823024bfc3636',NULL,'Presque, 02: it''s the $\lambda$ that matters.');
INSERT INTO "comment" VALUES('a6f354b7ef964f118e311e9fbd2dfa3e','e0f0e1f5ac1c416799164e1eb56d3c7e','335aac7bf5f746e6b0ec94759a8e77fd',NULL,NULL);
INSERT INTO "comment" VALUES('1db50fc59b5b4c0ca40e5ec65577207d','e0f0e1f5ac1c416799164e1eb56d3c7e','f4b2a6e72903465b9f3ee44197ac5e4d',NULL,NULL);
INSERT INTO "comment" VALUES('5ddb3d53a1e04e12bf3f2a54b9c20b2c','e0f0e1f5ac1c416799164e1eb56d3c7e','b2f872ee7e9045eba2238a361007d733',NULL,NULL);
INSERT INTO "comment" VALUES('bf3f0e6d53b549778bb53aa5fee157ad','e0f0e1f5ac1c416799164e1eb56d3c7e','351e80b7415a4d25a6ed4da7d5d4b8bf',NULL,NULL);
INSERT INTO "comment" VALUES('ddf20b1c80bd4c448c1dbcd706bb16f0','e0f0e1f5ac1c416799164e1eb56d3c7e','8029554152fd49ffbe53b6fe9ef6f1bf',NULL,NULL);
INSERT INTO "comment" VALUES('2c3b8814513144f19a1c20822897cd0d','e0f0e1f5ac1c416799164e1eb56d3c7e','fd9c2104eb92458c9c44251eb7519f2d',NULL,NULL);
INSERT INTO "comment" VALUES('6c6f09c7cd67424d96a32d7458f2ee18','e0f0e1f5ac1c416799164e1eb56d3c7e','01fffda510d04961b7ccc30f8f1e3b21',NULL,NULL);
INSERT INTO "comment" VALUES('bc8acb3464f94232a734547ffa50b002','e0f0e1f5ac1c416799164e1eb56d3c7e','78721edb3b6f4621b40b8421226e38ab',NULL,NULL);
INSERT INTO "comment" VALUES('8854988d135345789f9a20de8abdc483','e0f0e1f5ac1c416799164e1eb56d3c7e','fb5600da43f74b7c907def51efcba40a',NULL,NULL);
INSERT INTO "comment" VALUES('99213c942e5c44fb9269847a07dc072c','e0f0e1f5ac1c416799164e1eb56d3c7e','6f07e06b66fd4850b92bee95c4ec9972',NULL,NULL);
INSERT INTO "comment" VALUES('906c20d773de424681b5b13f37fb0749','e0f0e1f5ac1c416799164e1eb56d3c7e','8c072c22f876409d965a8977f2315786',NULL,NULL);
INSERT INTO "comment" VALUES('4c804ce750e846adb93663c3874f0a82','e0f0e1f5ac1c416799164e1eb56d3c7e','b7dec9360cfe4e1da8d3a0304d88090b',NULL,NULL);
INSERT INTO "comment" VALUES('1a7636d9f3dc496992bfe5761f3914a4','e0f0e1f5ac1c416799164e1eb56d3c7e','6cf83855fd7540eca601484dc08b5571',NULL,NULL);
INSERT INTO "comment" VALUES('96637d69dc604cfdbeefcbdb7950cbdf','e0f0e1f5ac1c416799164e1eb56d3c7e','673b22dfe9944c2584a5b18615287e02',NULL,NULL);
INSERT INTO "comment" VALUES('64d736214e684cf8a7ab1fae0ebf8f13','e0f0e1f5ac1c416799164e1eb56d3c7e','298e2ab0299f4db696e25c319bb79ccb',NULL,NULL);
INSERT INTO "comment" VALUES('f5438e0c3a694b768a507da2ac6c63d7','e0f0e1f5ac1c416799164e1eb56d3c7e','c462c302f9d74080a477223af2dda256',NULL,NULL);
INSERT INTO "comment" VALUES('b60bfd88753049f1b6bab56907073e77','e0f0e1f5ac1c416799164e1eb56d3c7e','361f3ec0bb164248bb525680ca35f266',NULL,NULL);
INSERT INTO "comment" VALUES('87fe323e8cf54ce29a39f5001ef55839','e0f0e1f5ac1c416799164e1eb56d3c7e','345235b8c56d442694f7b5c052086951',NULL,NULL);
CREATE TABLE course (
	id VARCHAR(128) NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (id)
);
INSERT INTO "course" VALUES('mvalib');
CREATE TABLE grade (
	id VARCHAR(32) NOT NULL, 
	notebook_id VARCHAR(32), 
	cell_id VARCHAR(32), 
	auto_score FLOAT, 
	manual_score FLOAT, 
	extra_credit FLOAT, 
	needs_manual_grade BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (cell_id, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES submitted_notebook (id), 
	FOREIGN KEY(cell_id) REFERENCES base_cell (id)
);
INSERT INTO "grade" VALUES('74f26e23ae1f4d5d81b14f0c3115b251','4241d7e9c832441fb25c0bfade637e9f','150dc8d41b0844409bdfd1175f27788d',1.0,0.5,NULL,0);
INSERT INTO "grade" VALUES('700b8ead0c35438592eaa560e370495c','4241d7e9c832441fb25c0bfade637e9f','b0925b69e59f45659423da7763f00b06',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('27a232c63b6b4288a70b4d1283447e97','4241d7e9c832441fb25c0bfade637e9f','538c350e477d46078c0356cc005d2947',NULL,1.5,NULL,0);
INSERT INTO "grade" VALUES('853f06312066485ba51fe2bd410c6e76','4241d7e9c832441fb25c0bfade637e9f','fd13b372f13d43d7ba9274182f8f08c7',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('eb6ffc5947704066940bbc2e61b14c05','4241d7e9c832441fb25c0bfade637e9f','f6a7acc7d23742a2b55c7084dee1957f',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('6fc0a8ac17054f48b09ab7c9941f00cf','4241d7e9c832441fb25c0bfade637e9f','e9e47dd80f924914a8a0448d80869711',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('5a5b9238df2249b09e3a2604ca4f6014','4241d7e9c832441fb25c0bfade637e9f','b9eec90ef48c49ee8f813989769eb1b3',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('dd673bf72b3a41ee9ae8d3764a5e74ad','4241d7e9c832441fb25c0bfade637e9f','320b926ad322411dbd96eb982295fde4',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('467c5ba9e29d49818c8f859dc695791b','4241d7e9c832441fb25c0bfade637e9f','8141abd5fd3349739c70450bd6002c9f',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('cbd4fc6b11e143cf9b253d6ed8772c61','4241d7e9c832441fb25c0bfade637e9f','369828c9becb400cb70f8791305ef815',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('eff22c536009410386abdc80136f2f30','4241d7e9c832441fb25c0bfade637e9f','61fb5d96c889402f8067d1338ee3d160',NULL,2.0,NULL,0);
INSERT INTO "grade" VALUES('d40a83cd53584fd69d3d05d395e51a53','4241d7e9c832441fb25c0bfade637e9f','0475130848714faeb1845de96151c543',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('a88fc04dbc154bb2978f3c97144839d3','4241d7e9c832441fb25c0bfade637e9f','dd7c86d956f24f02b72d876af5a42c6a',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('e165aa69349e495bb1898e97da79894c','4241d7e9c832441fb25c0bfade637e9f','59f0092e3aaa4695bfb4a75ea688e5e7',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('745c73964ae04902b00d011d1740794d','4241d7e9c832441fb25c0bfade637e9f','5dd42d2f5218445f9443053e6cea3fbf',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('4c2717e2b9424ab8a28852c9cbc43361','4241d7e9c832441fb25c0bfade637e9f','a7edef2c511f4919bb92a148d740b098',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('a4ab9c3ce26f4cfca631701a3c562cc5','4241d7e9c832441fb25c0bfade637e9f','e74df4f654d144c9904be9514f41f08a',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('6966ff421dcc429a8b4aec2fc713ab7a','4241d7e9c832441fb25c0bfade637e9f','69f83b17a5ee4d43828e4f645281fa26',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('c1c30786136f4a23890a6d50e2345d48','4241d7e9c832441fb25c0bfade637e9f','dcc59f95953844d6a8d2e9e00928bc71',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('ddeff3cf7b26499c950df6816e93313a','4241d7e9c832441fb25c0bfade637e9f','ffbd67f62fc94b2fae79857181fdb322',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('38703f2edaa2428a8fcd513b25ce7cd6','4241d7e9c832441fb25c0bfade637e9f','36214561194545b28269463e1f189e6c',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('8f9eb4c1d2174b9086687b3649e495fd','be1601ad55b341a5aac4b62fc1184f8a','150dc8d41b0844409bdfd1175f27788d',1.0,NULL,1.5,0);
INSERT INTO "grade" VALUES('6f07308882d14499b0e66d85ebec08fe','be1601ad55b341a5aac4b62fc1184f8a','b0925b69e59f45659423da7763f00b06',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('5e451054e1614bbcb018fd2c4039ef62','be1601ad55b341a5aac4b62fc1184f8a','538c350e477d46078c0356cc005d2947',NULL,1.5,NULL,0);
INSERT INTO "grade" VALUES('6177860b2c7e472ebeda93b842ec114a','be1601ad55b341a5aac4b62fc1184f8a','fd13b372f13d43d7ba9274182f8f08c7',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('fe20180aa937449985b8b6b8ca43d72e','be1601ad55b341a5aac4b62fc1184f8a','f6a7acc7d23742a2b55c7084dee1957f',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('146313e027744b67b1b9b522ce0fd6fb','be1601ad55b341a5aac4b62fc1184f8a','e9e47dd80f924914a8a0448d80869711',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('c8b276dc2d484efca62b7d6b695e398d','be1601ad55b341a5aac4b62fc1184f8a','b9eec90ef48c49ee8f813989769eb1b3',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('99bc3a9d84874eb094743bdef307cf7c','be1601ad55b341a5aac4b62fc1184f8a','320b926ad322411dbd96eb982295fde4',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('b66185f8a215469dbe822015eddd542f','be1601ad55b341a5aac4b62fc1184f8a','8141abd5fd3349739c70450bd6002c9f',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('2bb647bded7e4ef9afede12e91fa5f9f','be1601ad55b341a5aac4b62fc1184f8a','369828c9becb400cb70f8791305ef815',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('f71a37a73f2f408995546b7595da2a50','be1601ad55b341a5aac4b62fc1184f8a','61fb5d96c889402f8067d1338ee3d160',NULL,2.0,NULL,0);
INSERT INTO "grade" VALUES('81ac464045f441bebe772ebf02f8ee6a','be1601ad55b341a5aac4b62fc1184f8a','0475130848714faeb1845de96151c543',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('b6d3235e2c0d48dba039d7b3ce540917','be1601ad55b341a5aac4b62fc1184f8a','dd7c86d956f24f02b72d876af5a42c6a',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('cd5b1459969e4b01a3fa8f2ae291c82a','be1601ad55b341a5aac4b62fc1184f8a','59f0092e3aaa4695bfb4a75ea688e5e7',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('9309514f998849fdb2fca54c36f79788','be1601ad55b341a5aac4b62fc1184f8a','5dd42d2f5218445f9443053e6cea3fbf',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('cdc162fd9eae4d3cbc95aae8b1fc2cfc','be1601ad55b341a5aac4b62fc1184f8a','a7edef2c511f4919bb92a148d740b098',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('125509ea45aa4533a3c49a6a704167c5','be1601ad55b341a5aac4b62fc1184f8a','e74df4f654d144c9904be9514f41f08a',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('9c996f1813b54ee7aac365f1a658ac9f','be1601ad55b341a5aac4b62fc1184f8a','69f83b17a5ee4d43828e4f645281fa26',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('d11da8ce6873456e9096c2ca461761e8','be1601ad55b341a5aac4b62fc1184f8a','dcc59f95953844d6a8d2e9e00928bc71',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('3b2743623f4344e7a8950f342c3e4891','be1601ad55b341a5aac4b62fc1184f8a','ffbd67f62fc94b2fae79857181fdb322',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('299d9b2182cb45648177046afcc6675c','be1601ad55b341a5aac4b62fc1184f8a','36214561194545b28269463e1f189e6c',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('ccb7e1b32ddc4e3f85557ce4defbc4ad','f5a473baee814eacab5a01cb117d425e','150dc8d41b0844409bdfd1175f27788d',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('5cf783735d2640969d6358d724056885','f5a473baee814eacab5a01cb117d425e','b0925b69e59f45659423da7763f00b06',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('ae97822fa3244b0caf95b8da03221eb2','f5a473baee814eacab5a01cb117d425e','538c350e477d46078c0356cc005d2947',NULL,1.5,NULL,0);
INSERT INTO "grade" VALUES('bba31b663791403cb72ce049e1ec0753','f5a473baee814eacab5a01cb117d425e','fd13b372f13d43d7ba9274182f8f08c7',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('aca3ae23ffb44c57a1d6f8a277e39633','f5a473baee814eacab5a01cb117d425e','f6a7acc7d23742a2b55c7084dee1957f',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('bfc84e20d14945899675470c4f10a5fb','f5a473baee814eacab5a01cb117d425e','e9e47dd80f924914a8a0448d80869711',NULL,2.0,NULL,0);
INSERT INTO "grade" VALUES('c50688fd61e049df8682dea6a7995612','f5a473baee814eacab5a01cb117d425e','b9eec90ef48c49ee8f813989769eb1b3',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('b85ee21d87264e67b8593f232feb504f','f5a473baee814eacab5a01cb117d425e','320b926ad322411dbd96eb982295fde4',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('d39eef13c46b4958bfa7f25648075135','f5a473baee814eacab5a01cb117d425e','8141abd5fd3349739c70450bd6002c9f',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('4846bf0c869c4b26a7153bac34b23915','f5a473baee814eacab5a01cb117d425e','369828c9becb400cb70f8791305ef815',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('0842b3dd2b9d44f1a04dabcea1e584ce','f5a473baee814eacab5a01cb117d425e','61fb5d96c889402f8067d1338ee3d160',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('76edab35547e41deb86becbf52e11817','f5a473baee814eacab5a01cb117d425e','0475130848714faeb1845de96151c543',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('44ccad52c8614d48b1c44081e3ad5a99','f5a473baee814eacab5a01cb117d425e','dd7c86d956f24f02b72d876af5a42c6a',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('4e69c5ce35244cb580e8ee3258a17334','f5a473baee814eacab5a01cb117d425e','59f0092e3aaa4695bfb4a75ea688e5e7',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('469468d69734435e89195e516b69f0c7','f5a473baee814eacab5a01cb117d425e','5dd42d2f5218445f9443053e6cea3fbf',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('a775d235a5d64408ba9d8d7c5d8ef986','f5a473baee814eacab5a01cb117d425e','a7edef2c511f4919bb92a148d740b098',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('d78ddb7e343f4342bcc8d319eb9e0467','f5a473baee814eacab5a01cb117d425e','e74df4f654d144c9904be9514f41f08a',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('b6e409126980415790d5977de0b119b2','f5a473baee814eacab5a01cb117d425e','69f83b17a5ee4d43828e4f645281fa26',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('23e965ab2577490480a6a0dd97844264','f5a473baee814eacab5a01cb117d425e','dcc59f95953844d6a8d2e9e00928bc71',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('55adec4595914c7ea710119b42311ab9','f5a473baee814eacab5a01cb117d425e','ffbd67f62fc94b2fae79857181fdb322',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('b63cc8fa36f64baa851cdc39d1c6304e','f5a473baee814eacab5a01cb117d425e','36214561194545b28269463e1f189e6c',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('20bcd2826f1e4aec90589cecd46e8ab8','4a5cb721537b4f35b2b307b1f8adbf9e','150dc8d41b0844409bdfd1175f27788d',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('8e8a04c0b7e54e988b3851e9ca88ef9f','4a5cb721537b4f35b2b307b1f8adbf9e','b0925b69e59f45659423da7763f00b06',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('d3d624f27fbc4eb5b95e87f8d2588713','4a5cb721537b4f35b2b307b1f8adbf9e','538c350e477d46078c0356cc005d2947',NULL,1.5,NULL,0);
INSERT INTO "grade" VALUES('d40d73b77acb4538a7d4d93a435ae99f','4a5cb721537b4f35b2b307b1f8adbf9e','fd13b372f13d43d7ba9274182f8f08c7',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('c883f1ced87e4f12bdb5d6f854028265','4a5cb721537b4f35b2b307b1f8adbf9e','f6a7acc7d23742a2b55c7084dee1957f',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('de90040a76684fbaa89059c25f014c84','4a5cb721537b4f35b2b307b1f8adbf9e','e9e47dd80f924914a8a0448d80869711',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('068898669bdb45b7a42c4392ce72ec51','4a5cb721537b4f35b2b307b1f8adbf9e','b9eec90ef48c49ee8f813989769eb1b3',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('79cb2345eefb4525a58b913e4d790cb2','4a5cb721537b4f35b2b307b1f8adbf9e','320b926ad322411dbd96eb982295fde4',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('fb262546049f47f093ea5815bb752044','4a5cb721537b4f35b2b307b1f8adbf9e','8141abd5fd3349739c70450bd6002c9f',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('5827d3b134d14e02bd65b52e72b8e189','4a5cb721537b4f35b2b307b1f8adbf9e','369828c9becb400cb70f8791305ef815',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('1b6d7f3a8ef34848950fe1166fc71821','4a5cb721537b4f35b2b307b1f8adbf9e','61fb5d96c889402f8067d1338ee3d160',NULL,2.0,NULL,0);
INSERT INTO "grade" VALUES('50bd055e2c3b41ab87c2642b8d65744b','4a5cb721537b4f35b2b307b1f8adbf9e','0475130848714faeb1845de96151c543',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('8420bd9dcc2045168a670db1fcd9ee99','4a5cb721537b4f35b2b307b1f8adbf9e','dd7c86d956f24f02b72d876af5a42c6a',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('4f36eca65de2459daea4f48575b2850c','4a5cb721537b4f35b2b307b1f8adbf9e','59f0092e3aaa4695bfb4a75ea688e5e7',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('c578cca3ed1b4805810606afb3639067','4a5cb721537b4f35b2b307b1f8adbf9e','5dd42d2f5218445f9443053e6cea3fbf',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('67c477dbee994c26ac6dee9ebf90c743','4a5cb721537b4f35b2b307b1f8adbf9e','a7edef2c511f4919bb92a148d740b098',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('8aa33092efc54707ba70bda5e8dbc72e','4a5cb721537b4f35b2b307b1f8adbf9e','e74df4f654d144c9904be9514f41f08a',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('55ca241e9e3a41bea26ded68b6ad89e9','4a5cb721537b4f35b2b307b1f8adbf9e','69f83b17a5ee4d43828e4f645281fa26',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('2f406da5f467416196aad7d681db78a8','4a5cb721537b4f35b2b307b1f8adbf9e','dcc59f95953844d6a8d2e9e00928bc71',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('36f864c4ea1f402ebe242f8a30882429','4a5cb721537b4f35b2b307b1f8adbf9e','ffbd67f62fc94b2fae79857181fdb322',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('ba6be5719c6c461db6d6b3c68098d26a','4a5cb721537b4f35b2b307b1f8adbf9e','36214561194545b28269463e1f189e6c',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('bd568587ec5b4353b84bbe7b3043d4fa','3985dfb85327406c89cf494890280e6d','150dc8d41b0844409bdfd1175f27788d',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('a206b159af884939b713e5e37196f3dc','3985dfb85327406c89cf494890280e6d','b0925b69e59f45659423da7763f00b06',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('71049791e3d84c8dbe3094edaedcff5d','3985dfb85327406c89cf494890280e6d','538c350e477d46078c0356cc005d2947',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('04b0fe07772c421680e787f2861974f0','3985dfb85327406c89cf494890280e6d','fd13b372f13d43d7ba9274182f8f08c7',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('2bf388b25069407fa5bc5d7abc93d4f1','3985dfb85327406c89cf494890280e6d','f6a7acc7d23742a2b55c7084dee1957f',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('7cdbeb4c2c5b4c3894653f1153e028f5','3985dfb85327406c89cf494890280e6d','e9e47dd80f924914a8a0448d80869711',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('ed26cad9c93041169784f6d5e35cd60d','3985dfb85327406c89cf494890280e6d','b9eec90ef48c49ee8f813989769eb1b3',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('29a348d6bee34a81bc1315a117d4b07b','3985dfb85327406c89cf494890280e6d','320b926ad322411dbd96eb982295fde4',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('ddc7a91f5f134311b9e42ecc42fc7726','3985dfb85327406c89cf494890280e6d','8141abd5fd3349739c70450bd6002c9f',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('8b94088c52044f7cab075f081db47b1a','3985dfb85327406c89cf494890280e6d','369828c9becb400cb70f8791305ef815',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('9ffe4adbde0d459aae63bad0020dc0b9','3985dfb85327406c89cf494890280e6d','61fb5d96c889402f8067d1338ee3d160',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('e6f66abe818b433e9dec00bf6c26feb2','3985dfb85327406c89cf494890280e6d','0475130848714faeb1845de96151c543',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('fc1e6c9a945b45aeb4c962d8fb10950e','3985dfb85327406c89cf494890280e6d','dd7c86d956f24f02b72d876af5a42c6a',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('e1382e5fd8a54d90b7c345ca4df9f4ce','3985dfb85327406c89cf494890280e6d','59f0092e3aaa4695bfb4a75ea688e5e7',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('613f678d2f9f46fd974203e4a8a0db86','3985dfb85327406c89cf494890280e6d','5dd42d2f5218445f9443053e6cea3fbf',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('e9e895f441ee4608b2259e10a6f68486','3985dfb85327406c89cf494890280e6d','a7edef2c511f4919bb92a148d740b098',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('b14b8f45a1164a8f8d2ae4a13823cb7d','3985dfb85327406c89cf494890280e6d','e74df4f654d144c9904be9514f41f08a',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('3b28b81f48e8413ea85e17bf79d1455d','3985dfb85327406c89cf494890280e6d','69f83b17a5ee4d43828e4f645281fa26',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('70afeac7976443f59491c75d1b6f4379','3985dfb85327406c89cf494890280e6d','dcc59f95953844d6a8d2e9e00928bc71',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('a3856cab2cc4454bac78eba5a6b8ae03','3985dfb85327406c89cf494890280e6d','ffbd67f62fc94b2fae79857181fdb322',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('0d75451817ba4a4e8664da16495f6f73','3985dfb85327406c89cf494890280e6d','36214561194545b28269463e1f189e6c',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('0040a3cd9993414bbb92ae07d9339303','ef4bfc87644844ab92b9cd40cb4ddc82','150dc8d41b0844409bdfd1175f27788d',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('0f3352eeeeac42449315b9675f35659e','ef4bfc87644844ab92b9cd40cb4ddc82','b0925b69e59f45659423da7763f00b06',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('d68d04ef39314e20a2e1b51488b6cda6','ef4bfc87644844ab92b9cd40cb4ddc82','538c350e477d46078c0356cc005d2947',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('1dfc42f163ed4bf8a78023f90c4a820d','ef4bfc87644844ab92b9cd40cb4ddc82','fd13b372f13d43d7ba9274182f8f08c7',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('e04102b859c54c3d8c5cb8fc6b9de9d7','ef4bfc87644844ab92b9cd40cb4ddc82','f6a7acc7d23742a2b55c7084dee1957f',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('4af9ca2c31144ab5b0d2018019d6b5c6','ef4bfc87644844ab92b9cd40cb4ddc82','e9e47dd80f924914a8a0448d80869711',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('b0964737ccc7411d83f8f88efd5b8aed','ef4bfc87644844ab92b9cd40cb4ddc82','b9eec90ef48c49ee8f813989769eb1b3',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('986223ec2fe4480db39fdf676839f162','ef4bfc87644844ab92b9cd40cb4ddc82','320b926ad322411dbd96eb982295fde4',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('19c23187aefd4243832ed35778f20802','ef4bfc87644844ab92b9cd40cb4ddc82','8141abd5fd3349739c70450bd6002c9f',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('acb59ab5e8374748a6341ff9fe6c8a72','ef4bfc87644844ab92b9cd40cb4ddc82','369828c9becb400cb70f8791305ef815',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('5fca03fb03b74c939fd59e079e9ab637','ef4bfc87644844ab92b9cd40cb4ddc82','61fb5d96c889402f8067d1338ee3d160',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('8588a0d1ab9e4cc0a469938f1b9a3b0f','ef4bfc87644844ab92b9cd40cb4ddc82','0475130848714faeb1845de96151c543',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('4d857981533f42dcbac1d3ec27bb7410','ef4bfc87644844ab92b9cd40cb4ddc82','dd7c86d956f24f02b72d876af5a42c6a',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('94471f2e91ea469abe1e84f7bd67871e','ef4bfc87644844ab92b9cd40cb4ddc82','59f0092e3aaa4695bfb4a75ea688e5e7',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('c908fba17d5a4577b8f55200147f762f','ef4bfc87644844ab92b9cd40cb4ddc82','5dd42d2f5218445f9443053e6cea3fbf',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('c3eecc5d92e446ca92b7b2387116f11f','ef4bfc87644844ab92b9cd40cb4ddc82','a7edef2c511f4919bb92a148d740b098',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('eccceefa8550477fa54f9b2b1cda0136','ef4bfc87644844ab92b9cd40cb4ddc82','e74df4f654d144c9904be9514f41f08a',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('dda2cd5c6f3c40ff8fb4e0687f2d1a3b','ef4bfc87644844ab92b9cd40cb4ddc82','69f83b17a5ee4d43828e4f645281fa26',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('cb8ef6a3b6e140e6a120f862a8c6718e','ef4bfc87644844ab92b9cd40cb4ddc82','dcc59f95953844d6a8d2e9e00928bc71',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('ced5024bb1f04ceaa8c579b5961ba6c4','ef4bfc87644844ab92b9cd40cb4ddc82','ffbd67f62fc94b2fae79857181fdb322',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('83b6ba2d6876493a902d6aec98762a34','ef4bfc87644844ab92b9cd40cb4ddc82','36214561194545b28269463e1f189e6c',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('16e964b600044fb59429490f7c0724cc','e9d9a7a3c5a045a6a5868666405d1c8f','cdea91ace46c4905b6a2ab6b69275a04',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('3fa44d89dc3145139a6aa06d37861b70','e9d9a7a3c5a045a6a5868666405d1c8f','95b7a461bc184112b5b719b070adb660',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('d1705e4e9a1d4213a16976d5474dba19','e9d9a7a3c5a045a6a5868666405d1c8f','5657d4783e534ea2a76538b687e38e9c',NULL,1.5,NULL,0);
INSERT INTO "grade" VALUES('835395a1bbc84b218ec7bc29ed430bbe','e9d9a7a3c5a045a6a5868666405d1c8f','009906e1f23a4747a908955ff6999936',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('fe98bb569a764108b2d75ceb0a0bd1b4','e9d9a7a3c5a045a6a5868666405d1c8f','d3bd4fec9df24c73bbe3619025444e25',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('01ba8c72d8c64a66b83c5024a373f649','e9d9a7a3c5a045a6a5868666405d1c8f','96b2221d61c24a69a1fd1f077f7f0f08',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('bc7a6ddff4c84e42bb8ac28fb378382d','e9d9a7a3c5a045a6a5868666405d1c8f','ae690398b7b240afad10875a8b9e08f9',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('7c5979f473294ef1bf4bebb9c6c6dfad','e9d9a7a3c5a045a6a5868666405d1c8f','67f3544dc6544973936a3262b7e6a46f',NULL,2.0,NULL,0);
INSERT INTO "grade" VALUES('58e112047deb4de18b9ca5a51e3d3760','e9d9a7a3c5a045a6a5868666405d1c8f','79d33093de6e42b3a9cdfc261f89ccaa',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('eccf36a55d094f0b9c1ffd27d0700081','e9d9a7a3c5a045a6a5868666405d1c8f','f498a4b68f8345aabe8b435a53ef53ce',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('d576e543c2ae4c97b8649799e2ad588a','e9d9a7a3c5a045a6a5868666405d1c8f','f1f1125d16784a11a08ceb0d02aad5e9',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('6507e4512793411da1be5a3eb8eb8d9d','e9d9a7a3c5a045a6a5868666405d1c8f','90c34d75d02f4711b574ae1e31fc3fed',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('785f33280aa643038b857e3826c53d60','e9d9a7a3c5a045a6a5868666405d1c8f','da8f0a52a14543748152e120a6d523c1',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('582f81d78d774580bd5e030970c172c7','e9d9a7a3c5a045a6a5868666405d1c8f','f9f741e7214b4a61b4a3ee8dff5e36b2',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('080b8512526a493e8a7df8f78c84414d','e9d9a7a3c5a045a6a5868666405d1c8f','fbf4d594e6e94267842d633fda19258b',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('2baac24535a546e3955e6d5bca85972a','e9d9a7a3c5a045a6a5868666405d1c8f','983468d2c00b40a88c56112d2a0c63cc',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('62f6ab49430943a2a5a5c4fcfdc656b6','e9d9a7a3c5a045a6a5868666405d1c8f','48e166e09f2147f1afa474a4a944eed8',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('f524bd3851a048b383188b86304beb88','e9d9a7a3c5a045a6a5868666405d1c8f','4a21a449d4cc4753a3bcf8a12b96799b',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('64b9ed6474524cfd956a199ceb861032','e9d9a7a3c5a045a6a5868666405d1c8f','0273930e43d54e8496f08cccd949279c',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('f21255a81fa24769ac04e4900bcce2d9','e9d9a7a3c5a045a6a5868666405d1c8f','ee3e8617f3a846e6bad61b105d05c254',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('ceff9ff2a4e04c3da6b667a74af29d07','e9d9a7a3c5a045a6a5868666405d1c8f','e9b9d5ced4a3426c8f4a1a6936a2af84',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('4472b951ad87467e9cc575f3f52d0e3e','e0f0e1f5ac1c416799164e1eb56d3c7e','cdea91ace46c4905b6a2ab6b69275a04',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('90633046c2594a9eaf8847e3f7c3c743','e0f0e1f5ac1c416799164e1eb56d3c7e','95b7a461bc184112b5b719b070adb660',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('84f5ca0088924a7fa2b30f6253aa8ace','e0f0e1f5ac1c416799164e1eb56d3c7e','5657d4783e534ea2a76538b687e38e9c',NULL,1.5,NULL,0);
INSERT INTO "grade" VALUES('21100b9a18584015be4094b40045fb5e','e0f0e1f5ac1c416799164e1eb56d3c7e','009906e1f23a4747a908955ff6999936',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('15a0f03ad8e64875b9c5c301185e7906','e0f0e1f5ac1c416799164e1eb56d3c7e','d3bd4fec9df24c73bbe3619025444e25',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('97aa49023fbb41a6bfa226c4ba9c04d2','e0f0e1f5ac1c416799164e1eb56d3c7e','96b2221d61c24a69a1fd1f077f7f0f08',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('618051ed2ee447428c29a2dffd57f464','e0f0e1f5ac1c416799164e1eb56d3c7e','ae690398b7b240afad10875a8b9e08f9',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('d22f1bce59dc45128433c12c45358849','e0f0e1f5ac1c416799164e1eb56d3c7e','67f3544dc6544973936a3262b7e6a46f',NULL,2.0,NULL,0);
INSERT INTO "grade" VALUES('60d6a2d6626f47e692d6936b42e2234f','e0f0e1f5ac1c416799164e1eb56d3c7e','79d33093de6e42b3a9cdfc261f89ccaa',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('cbe3918fd34f4eccbb5a209a83f58f77','e0f0e1f5ac1c416799164e1eb56d3c7e','f498a4b68f8345aabe8b435a53ef53ce',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('7fc11e95803d496aadf28140e40c2b15','e0f0e1f5ac1c416799164e1eb56d3c7e','f1f1125d16784a11a08ceb0d02aad5e9',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('b59931a3960f47e597d75bec5fdd4176','e0f0e1f5ac1c416799164e1eb56d3c7e','90c34d75d02f4711b574ae1e31fc3fed',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('8fb5687f7c7a4a3ca4896a6cab7056fe','e0f0e1f5ac1c416799164e1eb56d3c7e','da8f0a52a14543748152e120a6d523c1',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('4413906857c7457c8fddd3974d353f6c','e0f0e1f5ac1c416799164e1eb56d3c7e','f9f741e7214b4a61b4a3ee8dff5e36b2',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('00af5a43e49448ed9f0aeb83988c56d1','e0f0e1f5ac1c416799164e1eb56d3c7e','fbf4d594e6e94267842d633fda19258b',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('f251c7876a9642599c264fc8d20fd85b','e0f0e1f5ac1c416799164e1eb56d3c7e','983468d2c00b40a88c56112d2a0c63cc',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('4797831f9f0d424b9bcd06f20e931eb8','e0f0e1f5ac1c416799164e1eb56d3c7e','48e166e09f2147f1afa474a4a944eed8',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('040e2ef0d4d0432ea41a3873420e3f84','e0f0e1f5ac1c416799164e1eb56d3c7e','4a21a449d4cc4753a3bcf8a12b96799b',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('28aafb14b5f1483d93f197901d7b5f28','e0f0e1f5ac1c416799164e1eb56d3c7e','0273930e43d54e8496f08cccd949279c',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('0af340e9a3fa49eb8ad3b4ac74eefd13','e0f0e1f5ac1c416799164e1eb56d3c7e','ee3e8617f3a846e6bad61b105d05c254',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('29c8be52e29b459192da40f70930a918','e0f0e1f5ac1c416799164e1eb56d3c7e','e9b9d5ced4a3426c8f4a1a6936a2af84',0.0,NULL,NULL,0);
CREATE TABLE grade_cells (
	id VARCHAR(32) NOT NULL, 
	max_score FLOAT NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
INSERT INTO "grade_cells" VALUES('150dc8d41b0844409bdfd1175f27788d',1.0,'code');
INSERT INTO "grade_cells" VALUES('b0925b69e59f45659423da7763f00b06',2.0,'code');
INSERT INTO "grade_cells" VALUES('538c350e477d46078c0356cc005d2947',2.0,'markdown');
INSERT INTO "grade_cells" VALUES('fd13b372f13d43d7ba9274182f8f08c7',2.0,'code');
INSERT INTO "grade_cells" VALUES('f6a7acc7d23742a2b55c7084dee1957f',1.0,'code');
INSERT INTO "grade_cells" VALUES('e9e47dd80f924914a8a0448d80869711',2.0,'markdown');
INSERT INTO "grade_cells" VALUES('b9eec90ef48c49ee8f813989769eb1b3',3.0,'code');
INSERT INTO "grade_cells" VALUES('320b926ad322411dbd96eb982295fde4',4.0,'code');
INSERT INTO "grade_cells" VALUES('8141abd5fd3349739c70450bd6002c9f',3.0,'code');
INSERT INTO "grade_cells" VALUES('369828c9becb400cb70f8791305ef815',3.0,'code');
INSERT INTO "grade_cells" VALUES('61fb5d96c889402f8067d1338ee3d160',2.0,'markdown');
INSERT INTO "grade_cells" VALUES('0475130848714faeb1845de96151c543',4.0,'code');
INSERT INTO "grade_cells" VALUES('dd7c86d956f24f02b72d876af5a42c6a',2.0,'markdown');
INSERT INTO "grade_cells" VALUES('59f0092e3aaa4695bfb4a75ea688e5e7',2.0,'code');
INSERT INTO "grade_cells" VALUES('5dd42d2f5218445f9443053e6cea3fbf',2.0,'markdown');
INSERT INTO "grade_cells" VALUES('a7edef2c511f4919bb92a148d740b098',1.0,'code');
INSERT INTO "grade_cells" VALUES('e74df4f654d144c9904be9514f41f08a',4.0,'code');
INSERT INTO "grade_cells" VALUES('69f83b17a5ee4d43828e4f645281fa26',2.0,'markdown');
INSERT INTO "grade_cells" VALUES('dcc59f95953844d6a8d2e9e00928bc71',2.0,'code');
INSERT INTO "grade_cells" VALUES('ffbd67f62fc94b2fae79857181fdb322',2.0,'code');
INSERT INTO "grade_cells" VALUES('36214561194545b28269463e1f189e6c',2.0,'code');
INSERT INTO "grade_cells" VALUES('cdea91ace46c4905b6a2ab6b69275a04',2.0,'code');
INSERT INTO "grade_cells" VALUES('95b7a461bc184112b5b719b070adb660',2.0,'code');
INSERT INTO "grade_cells" VALUES('5657d4783e534ea2a76538b687e38e9c',2.0,'markdown');
INSERT INTO "grade_cells" VALUES('009906e1f23a4747a908955ff6999936',2.0,'code');
INSERT INTO "grade_cells" VALUES('d3bd4fec9df24c73bbe3619025444e25',2.0,'code');
INSERT INTO "grade_cells" VALUES('96b2221d61c24a69a1fd1f077f7f0f08',2.0,'code');
INSERT INTO "grade_cells" VALUES('ae690398b7b240afad10875a8b9e08f9',4.0,'code');
INSERT INTO "grade_cells" VALUES('67f3544dc6544973936a3262b7e6a46f',2.0,'markdown');
INSERT INTO "grade_cells" VALUES('79d33093de6e42b3a9cdfc261f89ccaa',2.0,'code');
INSERT INTO "grade_cells" VALUES('f498a4b68f8345aabe8b435a53ef53ce',2.0,'code');
INSERT INTO "grade_cells" VALUES('f1f1125d16784a11a08ceb0d02aad5e9',2.0,'code');
INSERT INTO "grade_cells" VALUES('90c34d75d02f4711b574ae1e31fc3fed',4.0,'code');
INSERT INTO "grade_cells" VALUES('da8f0a52a14543748152e120a6d523c1',2.0,'markdown');
INSERT INTO "grade_cells" VALUES('f9f741e7214b4a61b4a3ee8dff5e36b2',3.0,'code');
INSERT INTO "grade_cells" VALUES('fbf4d594e6e94267842d633fda19258b',2.0,'markdown');
INSERT INTO "grade_cells" VALUES('983468d2c00b40a88c56112d2a0c63cc',3.0,'code');
INSERT INTO "grade_cells" VALUES('48e166e09f2147f1afa474a4a944eed8',3.0,'code');
INSERT INTO "grade_cells" VALUES('4a21a449d4cc4753a3bcf8a12b96799b',3.0,'code');
INSERT INTO "grade_cells" VALUES('0273930e43d54e8496f08cccd949279c',2.0,'code');
INSERT INTO "grade_cells" VALUES('ee3e8617f3a846e6bad61b105d05c254',2.0,'code');
INSERT INTO "grade_cells" VALUES('e9b9d5ced4a3426c8f4a1a6936a2af84',3.0,'code');
INSERT INTO "grade_cells" VALUES('1f64d72e605b429a8a38a1a7b819a059',1.0,'code');
INSERT INTO "grade_cells" VALUES('ddd28ac0e8844a7f868ab76b65bb2b2f',3.0,'code');
INSERT INTO "grade_cells" VALUES('2c608a84298f45d2b68d2f8edd5e8dde',2.0,'code');
INSERT INTO "grade_cells" VALUES('8d99c230dc8547b98b21f87592e07807',3.0,'code');
INSERT INTO "grade_cells" VALUES('44d3c996b7ee443c8078d1868f312607',2.0,'markdown');
INSERT INTO "grade_cells" VALUES('af1a81e7c37d40b7bc3cb8efd4a18039',2.0,'code');
INSERT INTO "grade_cells" VALUES('a5d95f7f6b764827a0859d2dee07a854',3.0,'code');
INSERT INTO "grade_cells" VALUES('5c70eca080ea4c319121d913892b05c2',2.0,'markdown');
INSERT INTO "grade_cells" VALUES('89cecc482e664d18b2a83ca159eab9f4',3.0,'code');
INSERT INTO "grade_cells" VALUES('172d86c1e0cb42b68a150eb99bc9970b',3.0,'code');
INSERT INTO "grade_cells" VALUES('90396b7512b2435aa295960c63777756',2.0,'code');
INSERT INTO "grade_cells" VALUES('5438d8d658534cb4b13a4d76816034ef',2.0,'markdown');
INSERT INTO "grade_cells" VALUES('2338ce129f77422fbdf1f891f809a45d',4.0,'code');
INSERT INTO "grade_cells" VALUES('31a7f81ce47a4dd586e09bc79c180429',2.0,'code');
INSERT INTO "grade_cells" VALUES('45631a600071411389a102e66a6dfdcd',3.0,'code');
INSERT INTO "grade_cells" VALUES('3ecf3396d57d4c328a15ff4624a55b0a',3.0,'code');
INSERT INTO "grade_cells" VALUES('16ddf51450d646dd8521d2dd36f859a3',3.0,'code');
INSERT INTO "grade_cells" VALUES('42ba0a3a3ed84ab48373f543ae04c608',2.0,'markdown');
INSERT INTO "grade_cells" VALUES('6d68c710c0ea4aaaac1f349e5c5d36ce',3.0,'code');
INSERT INTO "grade_cells" VALUES('9b796d6006f74dc09a7ba12afd02ca8e',3.0,'code');
INSERT INTO "grade_cells" VALUES('988f9d4d4f53440ca6e37c1d3b0e4caf',3.0,'code');
INSERT INTO "grade_cells" VALUES('4ae6c470eb134f8a8fcc712a95beca88',2.0,'code');
INSERT INTO "grade_cells" VALUES('07f0670f7a234c288dba09e9f106da91',2.0,'code');
INSERT INTO "grade_cells" VALUES('55284963cee941e89e66064460ed1d62',3.0,'code');
INSERT INTO "grade_cells" VALUES('600fd8cefcff4d89af8c23a931978f8e',3.0,'code');
INSERT INTO "grade_cells" VALUES('77303edd6d28489393a3b2256b4ea7f6',2.0,'code');
INSERT INTO "grade_cells" VALUES('22b28df3309149d6a8cef7bc71732667',2.0,'code');
INSERT INTO "grade_cells" VALUES('d42a7be85e5347099425945fefeb76d7',2.0,'code');
INSERT INTO "grade_cells" VALUES('6855d6cb53df441da26de881fea673aa',4.0,'markdown');
INSERT INTO "grade_cells" VALUES('35e34e97b90a41f282f1cf62647240c1',3.0,'code');
INSERT INTO "grade_cells" VALUES('436df790b98a44a381bf605a16b91b50',3.0,'code');
INSERT INTO "grade_cells" VALUES('ba99865ce0c14f459162a5a7eaff11d0',3.0,'code');
INSERT INTO "grade_cells" VALUES('1f90aaf9a7ee445aa3f56dbc721976c7',3.0,'code');
INSERT INTO "grade_cells" VALUES('ee13fecdee8c476496e61e62005fe1ca',2.0,'code');
INSERT INTO "grade_cells" VALUES('658ce17787f14c78afc2b00674d9a49d',4.0,'code');
INSERT INTO "grade_cells" VALUES('a8f935a4431a49ceb34b9c4a598e874c',4.0,'markdown');
INSERT INTO "grade_cells" VALUES('c5c14d0b78cc40eca1d9480d6c405b45',3.0,'code');
INSERT INTO "grade_cells" VALUES('2eca7d23657d40bab28f964c82f56bc8',3.0,'code');
INSERT INTO "grade_cells" VALUES('3220cf7b3a154679a6b3c7c6e190a83b',4.0,'markdown');
INSERT INTO "grade_cells" VALUES('5abcb51e264946c0b4d13dc32b7fff21',2.0,'code');
INSERT INTO "grade_cells" VALUES('25c4e77386af46f2b7c10deb19770888',2.0,'code');
INSERT INTO "grade_cells" VALUES('56af8b16ba2b4c478ff8f6d28749628b',2.0,'code');
INSERT INTO "grade_cells" VALUES('5de30010dc6848ab8ffec9feb70684c9',3.0,'code');
INSERT INTO "grade_cells" VALUES('324aba968942468ca2f0e6ef381143d9',3.0,'code');
INSERT INTO "grade_cells" VALUES('da80f377108849ae9c7e9da8bba20920',4.0,'markdown');
INSERT INTO "grade_cells" VALUES('6f3a32b223d347e7861085d49c555305',12.0,'code');
INSERT INTO "grade_cells" VALUES('754bd65687634ff4bbfad0cfda031d9b',4.0,'markdown');
CREATE TABLE mva_record (
	notebook_id VARCHAR(32) NOT NULL, 
	submission_digest VARCHAR(64) NOT NULL, 
	exam_digest VARCHAR(64) NOT NULL, 
	record TEXT NOT NULL, 
	PRIMARY KEY (notebook_id)
);
INSERT INTO "mva_record" VALUES('4241d7e9c832441fb25c0bfade637e9f','e7da2483427ddf4bd6d7e246d9c6e695eccba2afafdaebe0d42fdcecd8dc1417','daaf66e529881e6a0d46be6f204e4b34dd8ebc232319fcc916235a8bb7dcb1d3','{"format": 1, "cause": "", "file": "lab1.ipynb", "repairs": [], "findings": [{"key": "polynomial_features", "share": 1, "verdict": {"passed": true, "summary": "all 5 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def polynomial_features(x: np.ndarray, degree: int) -> np.ndarray:  # 01\n    return np.cumprod(np.tile(x[:, None], degree), axis=1, dtype=float)", "stood_in": [], "measure": null}, {"key": "least_squares", "share": 1, "verdict": {"passed": true, "summary": "all 4 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def least_squares(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, float]:  # 01\n    w = np.linalg.pinv(X - np.mean(X, axis=0)) @ (y - np.mean(y))\n    return w, float(np.mean(y - X @ w))", "stood_in": [], "measure": null}, {"key": "loss_and_gradient", "share": 1, "verdict": {"passed": true, "summary": "all 7 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def squared_loss(\n    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float\n) -> tuple[float, np.ndarray, float]:\n    loss, grad_w, grad_b = 0.0, np.zeros(len(w)), 0.0\n    for row, target in zip(X, y, strict=True):\n        excess = np.dot(row, w) + b - target\n        loss, grad_w, grad_b = loss + excess**2, grad_w + 2 * excess * row, grad_b + 2 * excess\n    return loss, grad_w, grad_b\n\ndef numerical_gradient(f: Callable[[np.ndarray], float], w: np.ndarray, h: float) -> np.ndarray:  # 01\n    slopes = np.zeros_like(w)\n    for k in range(len(w)):\n        above, below = w.copy(), w.copy()\n        above[k] += h\n        below[k] -= h\n        slopes[k] = 0.5 * (f(above) - f(below)) / h\n    return slopes", "stood_in": [], "measure": null}, {"key": "classify", "share": 1, "verdict": {"passed": true, "summary": "all 6 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def error_rate(y: np.ndarray, predicted: np.ndarray) -> float:  # 01\n    return np.mean(y != predicted)\n\ndef predict_labels(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:  # 01\n    labels = np.sign(X.dot(w) + b)\n    labels[labels == 0] = 1\n    return labels", "stood_in": [], "measure": null}, {"key": "logistic_loss", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in sigmoid with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "logistic_newton", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in logistic_hessian with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "ridge", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in ridge with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "ridge_path", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in ridge_path with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "cross_validation", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in k_folds with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "bias_variance", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in bias_variance with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "soft_threshold", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in soft_threshold with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "lasso", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in lasso with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "naive_bayes", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in naive_bayes with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "pca", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in pca with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "leave_one_out", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in leverages with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}], "written": [{"key": "why_overfitting", "text": "A synthetic answer by 01: $\\hat y = w^\\top x + b$.", "html": "<p>A synthetic answer by 01: <span class=\"math inline\"><math display=\"inline\"><mrow><mover accent=\"true\"><mi>y</mi><mo>^</mo></mover><mo>=</mo><msup><mi>w</mi><mo>\u22a4</mo></msup><mi>x</mi><mo>+</mo><mi>b</mi></mrow></math></span>.</p>\n"}, {"key": "why_too_right", "text": "", "html": ""}, {"key": "ridge_and_units", "text": "A synthetic answer by 01: $\\hat y = w^\\top x + b$.", "html": "<p>A synthetic answer by 01: <span class=\"math inline\"><math display=\"inline\"><mrow><mover accent=\"true\"><mi>y</mi><mo>^</mo></mover><mo>=</mo><msup><mi>w</mi><mo>\u22a4</mo></msup><mi>x</mi><mo>+</mo><mi>b</mi></mrow></math></span>.</p>\n"}, {"key": "why_a_test_set", "text": "", "html": ""}, {"key": "bias_or_variance", "text": "", "html": ""}, {"key": "lasso_and_copies", "text": "", "html": ""}]}');
INSERT INTO "mva_record" VALUES('be1601ad55b341a5aac4b62fc1184f8a','3aa4f0a2a9a5176f9e9d63900bddff0ef2f8fbf2037210877901d342cc84731f','daaf66e529881e6a0d46be6f204e4b34dd8ebc232319fcc916235a8bb7dcb1d3','{"format": 1, "cause": "", "file": "lab1.ipynb", "repairs": [], "findings": [{"key": "polynomial_features", "share": 1, "verdict": {"passed": true, "summary": "all 5 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def polynomial_features(x: np.ndarray, degree: int) -> np.ndarray:  # 02\n    return np.cumprod(np.tile(x[:, None], degree), axis=1, dtype=float)", "stood_in": [], "measure": null}, {"key": "least_squares", "share": 1, "verdict": {"passed": true, "summary": "all 4 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def least_squares(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, float]:  # 02\n    import scipy.linalg\n\n    w = scipy.linalg.lstsq(X - X.mean(axis=0), y - y.mean())[0]\n    return w, np.mean(y - X @ w)", "stood_in": [], "measure": null}, {"key": "loss_and_gradient", "share": 1, "verdict": {"passed": true, "summary": "all 7 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def squared_loss(\n    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float\n) -> tuple[float, np.ndarray, float]:\n    loss, grad_w, grad_b = 0.0, np.zeros(len(w)), 0.0\n    for row, target in zip(X, y, strict=True):\n        excess = np.dot(row, w) + b - target\n        loss, grad_w, grad_b = loss + excess**2, grad_w + 2 * excess * row, grad_b + 2 * excess\n    return loss, grad_w, grad_b\n\ndef numerical_gradient(f: Callable[[np.ndarray], float], w: np.ndarray, h: float) -> np.ndarray:  # 02\n    slopes = np.zeros_like(w)\n    for k in range(len(w)):\n        above, below = w.copy(), w.copy()\n        above[k] += h\n        below[k] -= h\n        slopes[k] = 0.5 * (f(above) - f(below)) / h\n    return slopes", "stood_in": [], "measure": null}, {"key": "classify", "share": 1, "verdict": {"passed": true, "summary": "all 6 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def predict_labels(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:  # 02\n    return np.where(X @ w + b >= 0, 1, -1)\n\ndef error_rate(y: np.ndarray, predicted: np.ndarray) -> float:  # 02\n    return np.mean(y != predicted)", "stood_in": [], "measure": null}, {"key": "logistic_loss", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in sigmoid with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "logistic_newton", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in logistic_hessian with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "ridge", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in ridge with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "ridge_path", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in ridge_path with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "cross_validation", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in k_folds with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "bias_variance", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in bias_variance with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "soft_threshold", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in soft_threshold with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "lasso", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in lasso with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "naive_bayes", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in naive_bayes with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "pca", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in pca with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "leave_one_out", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in leverages with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}], "written": [{"key": "why_overfitting", "text": "A synthetic answer by 02: $\\hat y = w^\\top x + b$.", "html": "<p>A synthetic answer by 02: <span class=\"math inline\"><math display=\"inline\"><mrow><mover accent=\"true\"><mi>y</mi><mo>^</mo></mover><mo>=</mo><msup><mi>w</mi><mo>\u22a4</mo></msup><mi>x</mi><mo>+</mo><mi>b</mi></mrow></math></span>.</p>\n"}, {"key": "why_too_right", "text": "", "html": ""}, {"key": "ridge_and_units", "text": "A synthetic answer by 02: $\\hat y = w^\\top x + b$.", "html": "<p>A synthetic answer by 02: <span class=\"math inline\"><math display=\"inline\"><mrow><mover accent=\"true\"><mi>y</mi><mo>^</mo></mover><mo>=</mo><msup><mi>w</mi><mo>\u22a4</mo></msup><mi>x</mi><mo>+</mo><mi>b</mi></mrow></math></span>.</p>\n"}, {"key": "why_a_test_set", "text": "", "html": ""}, {"key": "bias_or_variance", "text": "", "html": ""}, {"key": "lasso_and_copies", "text": "", "html": ""}]}');
INSERT INTO "mva_record" VALUES('f5a473baee814eacab5a01cb117d425e','e2f604030a6e1dd35cdd838e489dec541dd7d688285a4d61ff8a43a354873396','daaf66e529881e6a0d46be6f204e4b34dd8ebc232319fcc916235a8bb7dcb1d3','{"format": 1, "cause": "", "file": "lab1.ipynb", "repairs": [], "findings": [{"key": "polynomial_features", "share": 1, "verdict": {"passed": true, "summary": "all 5 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def polynomial_features(x: np.ndarray, degree: int) -> np.ndarray:  # 03\n    X = np.empty((len(x), degree))\n    column = np.ones(len(x))\n    for k in range(degree):\n        column = column * x\n        X[:, k] = column\n    return X", "stood_in": [], "measure": null}, {"key": "least_squares", "share": 1, "verdict": {"passed": true, "summary": "all 4 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def least_squares(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, float]:  # 03\n    import scipy.linalg\n\n    w = scipy.linalg.lstsq(X - X.mean(axis=0), y - y.mean())[0]\n    return w, np.mean(y - X @ w)", "stood_in": [], "measure": null}, {"key": "loss_and_gradient", "share": 1, "verdict": {"passed": true, "summary": "all 7 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def squared_loss(\n    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float\n) -> tuple[float, np.ndarray, float]:\n    loss, grad_w, grad_b = 0.0, np.zeros(len(w)), 0.0\n    for row, target in zip(X, y, strict=True):\n        excess = np.dot(row, w) + b - target\n        loss, grad_w, grad_b = loss + excess**2, grad_w + 2 * excess * row, grad_b + 2 * excess\n    return loss, grad_w, grad_b\n\ndef numerical_gradient(f: Callable[[np.ndarray], float], w: np.ndarray, h: float) -> np.ndarray:  # 03\n    slopes = np.zeros_like(w)\n    for k in range(len(w)):\n        above, below = w.copy(), w.copy()\n        above[k] += h\n        below[k] -= h\n        slopes[k] = 0.5 * (f(above) - f(below)) / h\n    return slopes", "stood_in": [], "measure": null}, {"key": "classify", "share": 1, "verdict": {"passed": true, "summary": "all 6 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def predict_labels(X: np.ndarray, w: np.ndarray, b: float) -> list[float]:  # 03\n    return [-1.0 if sum(row * w) < -b else 1.0 for row in X]\n\ndef error_rate(y: np.ndarray, predicted: np.ndarray) -> float:  # 03\n    return 1 - np.count_nonzero(y == predicted) / len(y)", "stood_in": [], "measure": null}, {"key": "logistic_loss", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in sigmoid with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "logistic_newton", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in logistic_hessian with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "ridge", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in ridge with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "ridge_path", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in ridge_path with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "cross_validation", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in k_folds with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "bias_variance", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in bias_variance with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "soft_threshold", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in soft_threshold with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "lasso", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in lasso with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "naive_bayes", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in naive_bayes with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "pca", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in pca with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "leave_one_out", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in leverages with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}], "written": [{"key": "why_overfitting", "text": "A synthetic answer by 03: $\\hat y = w^\\top x + b$.", "html": "<p>A synthetic answer by 03: <span class=\"math inline\"><math display=\"inline\"><mrow><mover accent=\"true\"><mi>y</mi><mo>^</mo></mover><mo>=</mo><msup><mi>w</mi><mo>\u22a4</mo></msup><mi>x</mi><mo>+</mo><mi>b</mi></mrow></math></span>.</p>\n"}, {"key": "why_too_right", "text": "A synthetic answer by 03: $\\hat y = w^\\top x + b$.", "html": "<p>A synthetic answer by 03: <span class=\"math inline\"><math display=\"inline\"><mrow><mover accent=\"true\"><mi>y</mi><mo>^</mo></mover><mo>=</mo><msup><mi>w</mi><mo>\u22a4</mo></msup><mi>x</mi><mo>+</mo><mi>b</mi></mrow></math></span>.</p>\n"}, {"key": "ridge_and_units", "text": "", "html": ""}, {"key": "why_a_test_set", "text": "", "html": ""}, {"key": "bias_or_variance", "text": "", "html": ""}, {"key": "lasso_and_copies", "text": "", "html": ""}]}');
INSERT INTO "mva_record" VALUES('4a5cb721537b4f35b2b307b1f8adbf9e','593dff91a5cf9f781454cdd2ca2c89637f077b5d4bfcf55f4bcba27387f2c679','daaf66e529881e6a0d46be6f204e4b34dd8ebc232319fcc916235a8bb7dcb1d3','{"format": 1, "cause": "", "file": "lab1.ipynb", "repairs": [], "findings": [{"key": "polynomial_features", "share": 1, "verdict": {"passed": true, "summary": "all 5 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def polynomial_features(x: np.ndarray, degree: int) -> np.ndarray:  # 04\n    return np.cumprod(np.tile(x[:, None], degree), axis=1, dtype=float)", "stood_in": [], "measure": null}, {"key": "least_squares", "share": 1, "verdict": {"passed": true, "summary": "all 4 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def least_squares(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, float]:  # 04\n    import scipy.linalg\n\n    w = scipy.linalg.lstsq(X - X.mean(axis=0), y - y.mean())[0]\n    return w, np.mean(y - X @ w)", "stood_in": [], "measure": null}, {"key": "loss_and_gradient", "share": 1, "verdict": {"passed": true, "summary": "all 7 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def squared_loss(\n    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float\n) -> tuple[float, np.ndarray, float]:\n    r = y - X @ w - b\n    return r @ r, -2 * X.T @ r, -2 * r.sum()\n\ndef numerical_gradient(f: Callable[[np.ndarray], float], w: np.ndarray, h: float) -> np.ndarray:  # 04\n    return np.array([(f(w + e) - f(w - e)) / (2 * h) for e in h * np.eye(len(w))])", "stood_in": [], "measure": null}, {"key": "classify", "share": 1, "verdict": {"passed": true, "summary": "all 6 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def error_rate(y: np.ndarray, predicted: np.ndarray) -> float:  # 04\n    return np.mean(y != predicted)\n\ndef predict_labels(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:  # 04\n    labels = np.sign(X.dot(w) + b)\n    labels[labels == 0] = 1\n    return labels", "stood_in": [], "measure": null}, {"key": "logistic_loss", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in sigmoid with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "logistic_newton", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in logistic_hessian with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "ridge", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in ridge with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "ridge_path", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in ridge_path with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "cross_validation", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in k_folds with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "bias_variance", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in bias_variance with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "soft_threshold", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in soft_threshold with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "lasso", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in lasso with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "naive_bayes", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in naive_bayes with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "pca", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in pca with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "leave_one_out", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in leverages with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}], "written": [{"key": "why_overfitting", "text": "A synthetic answer by 04: $\\hat y = w^\\top x + b$.", "html": "<p>A synthetic answer by 04: <span class=\"math inline\"><math display=\"inline\"><mrow><mover accent=\"true\"><mi>y</mi><mo>^</mo></mover><mo>=</mo><msup><mi>w</mi><mo>\u22a4</mo></msup><mi>x</mi><mo>+</mo><mi>b</mi></mrow></math></span>.</p>\n"}, {"key": "why_too_right", "text": "", "html": ""}, {"key": "ridge_and_units", "text": "A synthetic answer by 04: $\\hat y = w^\\top x + b$.", "html": "<p>A synthetic answer by 04: <span class=\"math inline\"><math display=\"inline\"><mrow><mover accent=\"true\"><mi>y</mi><mo>^</mo></mover><mo>=</mo><msup><mi>w</mi><mo>\u22a4</mo></msup><mi>x</mi><mo>+</mo><mi>b</mi></mrow></math></span>.</p>\n"}, {"key": "why_a_test_set", "text": "", "html": ""}, {"key": "bias_or_variance", "text": "", "html": ""}, {"key": "lasso_and_copies", "text": "", "html": ""}]}');
INSERT INTO "mva_record" VALUES('3985dfb85327406c89cf494890280e6d','40c6e6ed769f995eba8cbc4b22cc1cdaad86ab2a776defb6c0c63ad99b3bc50c','daaf66e529881e6a0d46be6f204e4b34dd8ebc232319fcc916235a8bb7dcb1d3','{"format": 1, "cause": "", "file": "lab1.ipynb", "repairs": [], "findings": [{"key": "polynomial_features", "share": 1, "verdict": {"passed": true, "summary": "all 5 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def polynomial_features(x: np.ndarray, degree: int) -> np.ndarray:  # 05\n    return np.cumprod(np.tile(x[:, None], degree), axis=1, dtype=float)", "stood_in": [], "measure": null}, {"key": "least_squares", "share": 1, "verdict": {"passed": true, "summary": "all 4 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def least_squares(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, float]:  # 05\n    x_mean, y_mean = X.mean(axis=0), y.mean()\n    w = np.linalg.lstsq(X - x_mean, y - y_mean)[0]\n    return w, y_mean - x_mean @ w", "stood_in": [], "measure": null}, {"key": "loss_and_gradient", "share": 1, "verdict": {"passed": true, "summary": "all 7 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def squared_loss(\n    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float\n) -> tuple[float, np.ndarray, float]:\n    r = y - X @ w - b\n    return r @ r, -2 * X.T @ r, -2 * r.sum()\n\ndef numerical_gradient(f: Callable[[np.ndarray], float], w: np.ndarray, h: float) -> np.ndarray:  # 05\n    return np.array([(f(w + e) - f(w - e)) / (2 * h) for e in h * np.eye(len(w))])", "stood_in": [], "measure": null}, {"key": "classify", "share": 1, "verdict": {"passed": true, "summary": "all 6 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def predict_labels(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:  # 05\n    return np.where(X @ w + b >= 0, 1, -1)\n\ndef error_rate(y: np.ndarray, predicted: np.ndarray) -> float:  # 05\n    return np.mean(y != predicted)", "stood_in": [], "measure": null}, {"key": "logistic_loss", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in sigmoid with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "logistic_newton", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in logistic_hessian with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "ridge", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in ridge with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "ridge_path", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in ridge_path with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "cross_validation", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in k_folds with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "bias_variance", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in bias_variance with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "soft_threshold", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in soft_threshold with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "lasso", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in lasso with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "naive_bayes", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in naive_bayes with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "pca", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in pca with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "leave_one_out", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in leverages with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}], "written": [{"key": "why_overfitting", "text": "A synthetic answer by 05: $\\hat y = w^\\top x + b$.", "html": "<p>A synthetic answer by 05: <span class=\"math inline\"><math display=\"inline\"><mrow><mover accent=\"true\"><mi>y</mi><mo>^</mo></mover><mo>=</mo><msup><mi>w</mi><mo>\u22a4</mo></msup><mi>x</mi><mo>+</mo><mi>b</mi></mrow></math></span>.</p>\n"}, {"key": "why_too_right", "text": "A synthetic answer by 05: $\\hat y = w^\\top x + b$.", "html": "<p>A synthetic answer by 05: <span class=\"math inline\"><math display=\"inline\"><mrow><mover accent=\"true\"><mi>y</mi><mo>^</mo></mover><mo>=</mo><msup><mi>w</mi><mo>\u22a4</mo></msup><mi>x</mi><mo>+</mo><mi>b</mi></mrow></math></span>.</p>\n"}, {"key": "ridge_and_units", "text": "", "html": ""}, {"key": "why_a_test_set", "text": "", "html": ""}, {"key": "bias_or_variance", "text": "", "html": ""}, {"key": "lasso_and_copies", "text": "", "html": ""}]}');
INSERT INTO "mva_record" VALUES('ef4bfc87644844ab92b9cd40cb4ddc82','4666f760cbcdf1f855276f3fa8eab0498509f17d52c25a519d12222c72e0de6c','daaf66e529881e6a0d46be6f204e4b34dd8ebc232319fcc916235a8bb7dcb1d3','{"format": 1, "cause": "lab1.ipynb is cut short or damaged at line 1: open the notebook in JupyterLab and save it again.", "file": "", "repairs": [], "findings": [], "written": []}');
INSERT INTO "mva_record" VALUES('e9d9a7a3c5a045a6a5868666405d1c8f','d8f4e371942872bf5de2fc2764add45dbd09d086b7ace51fc6ff43c92f497a00','ae61f48f8a8a931c70043a2ab029b0219563235f6630e8aa2d9520a0d33c6e51','{"format": 1, "cause": "", "file": "lab2.ipynb", "repairs": [], "findings": [{"key": "pairwise_distances", "share": 1, "verdict": {"passed": true, "summary": "all 6 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "import math\n\ndef distances_by_loop(X: Any, Z: Any) -> list:  # 01\n    return [[math.dist(x, z) for z in Z] for x in X]\n\ndef pairwise_distances(X: Any, Z: Any) -> np.ndarray:  # 01\n    squared = (X * X).sum(1, keepdims=True) - 2 * X.dot(Z.T) + (Z * Z).sum(1)\n    squared[squared < 0] = 0\n    return np.sqrt(squared)", "stood_in": [], "measure": null}, {"key": "knn_predict", "share": 1, "verdict": {"passed": true, "summary": "all 6 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def knn_predict(X: np.ndarray, y: np.ndarray, Z: np.ndarray, k: int) -> np.ndarray:  # 01\n    nearest = np.argsort(pairwise_distances(Z, X), axis=1)[:, :k]\n    classes = np.unique(y)\n    votes = np.sum(y[nearest][:, :, None] == classes, axis=1)\n    return classes[np.argmax(votes, axis=1)]", "stood_in": [], "measure": null}, {"key": "perceptron", "share": 1, "verdict": {"passed": true, "summary": "all 7 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def perceptron(X: np.ndarray, y: np.ndarray, steps: int) -> tuple[np.ndarray, float]:  # 01\n    signed = np.column_stack([X, np.ones(len(X))]) * y[:, None]\n    weights = np.zeros(signed.shape[1])\n    for row in np.resize(signed, (steps, len(weights))):\n        if not row @ weights > 0:\n            weights += row\n    return weights[:-1], weights[-1]", "stood_in": [], "measure": null}, {"key": "margin_and_support", "share": 1, "verdict": {"passed": true, "summary": "all 4 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def margin_and_support(X: Any, y: Any, w: Any, b: float, tol: float) -> tuple:  # 01\n    length, m = np.sqrt(w @ w), y * (X.dot(w) + b)\n    return m.min() / length, np.isclose(m, m.min(), rtol=0, atol=tol * length)", "stood_in": [], "measure": null}, {"key": "svm_objective", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in hinge_loss with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "train_svm", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in svm_subgradient with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "four_kernels", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in linear_kernel with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "quadratic_lift", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in quadratic_lift with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "mercer_test", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in mercer_test with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "dual_svm", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in dual_objective with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "grid_search", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in grid_search with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "many_classes", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in one_vs_rest with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "adaboost", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in best_stump with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "random_forest", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in best_split with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "two_layer_network", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in network_scores with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "k_means", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in k_means with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "gaussian_mixture", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in e_step with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}], "written": [{"key": "why_neighbours", "text": "A synthetic answer by 01: $\\hat y = w^\\top x + b$.", "html": "<p>A synthetic answer by 01: <span class=\"math inline\"><math display=\"inline\"><mrow><mover accent=\"true\"><mi>y</mi><mo>^</mo></mover><mo>=</mo><msup><mi>w</mi><mo>\u22a4</mo></msup><mi>x</mi><mo>+</mo><mi>b</mi></mrow></math></span>.</p>\n"}, {"key": "why_soft_margin", "text": "A synthetic answer by 01: $\\hat y = w^\\top x + b$.", "html": "<p>A synthetic answer by 01: <span class=\"math inline\"><math display=\"inline\"><mrow><mover accent=\"true\"><mi>y</mi><mo>^</mo></mover><mo>=</mo><msup><mi>w</mi><mo>\u22a4</mo></msup><mi>x</mi><mo>+</mo><mi>b</mi></mrow></math></span>.</p>\n"}, {"key": "why_support_vectors", "text": "", "html": ""}, {"key": "why_grid_search", "text": "", "html": ""}]}');
INSERT INTO "mva_record" VALUES('e0f0e1f5ac1c416799164e1eb56d3c7e','4e98cb5b216aa23aba5f6e1147629b86320257b7c24f8f7f46d362609f12a71d','ae61f48f8a8a931c70043a2ab029b0219563235f6630e8aa2d9520a0d33c6e51','{"format": 1, "cause": "", "file": "lab2.ipynb", "repairs": [], "findings": [{"key": "pairwise_distances", "share": 1, "verdict": {"passed": true, "summary": "all 6 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def distances_by_loop(X: np.ndarray, Z: np.ndarray) -> np.ndarray:  # 02\n    return np.array([[np.linalg.norm(x - z) for z in Z] for x in X])\n\ndef pairwise_distances(X: np.ndarray, Z: np.ndarray) -> np.ndarray:  # 02\n    return np.linalg.norm(X[:, None] - Z[None], axis=2)", "stood_in": [], "measure": null}, {"key": "knn_predict", "share": 1, "verdict": {"passed": true, "summary": "all 6 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "from scipy.stats import mode\n\ndef knn_predict(X: Any, y: Any, Z: Any, k: int) -> np.ndarray:  # 02\n    D = np.linalg.norm(Z[:, None] - X, axis=2)\n    return mode(y[np.argpartition(D, k - 1, axis=1)[:, :k]], axis=1).mode", "stood_in": [], "measure": null}, {"key": "perceptron", "share": 1, "verdict": {"passed": true, "summary": "all 7 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def perceptron(X: np.ndarray, y: np.ndarray, steps: int) -> tuple[np.ndarray, float]:  # 02\n    signed = np.column_stack([X, np.ones(len(X))]) * y[:, None]\n    weights = np.zeros(signed.shape[1])\n    for row in np.resize(signed, (steps, len(weights))):\n        if not row @ weights > 0:\n            weights += row\n    return weights[:-1], weights[-1]", "stood_in": [], "measure": null}, {"key": "margin_and_support", "share": 1, "verdict": {"passed": true, "summary": "all 4 properties hold", "when": "", "finding": "", "diagnosis": "", "printed": "", "case": 0}, "code": "def margin_and_support(\n    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, tol: float\n) -> tuple[float, np.ndarray]:\n    distances = y * (X @ w + b) / np.linalg.norm(w)\n    margin = distances.min()\n    return margin, distances <= margin + tol", "stood_in": [], "measure": null}, {"key": "svm_objective", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in hinge_loss with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "train_svm", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in svm_subgradient with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "four_kernels", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in linear_kernel with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "quadratic_lift", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in quadratic_lift with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "mercer_test", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in mercer_test with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "dual_svm", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in dual_objective with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "grid_search", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in grid_search with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "many_classes", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in one_vs_rest with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "adaboost", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in best_stump with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "random_forest", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in best_split with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "two_layer_network", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in network_scores with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "k_means", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in k_means with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}, {"key": "gaussian_mixture", "share": 0, "verdict": {"passed": false, "summary": "not answered yet", "when": "", "finding": "Replace `raise NotImplementedError()` in e_step with your code, and run that cell again.", "diagnosis": "", "printed": "", "case": 0}, "code": "", "stood_in": [], "measure": null}], "written": [{"key": "why_neighbours", "text": "A synthetic answer by 02: $\\hat y = w^\\top x + b$.", "html": "<p>A synthetic answer by 02: <span class=\"math inline\"><math display=\"inline\"><mrow><mover accent=\"true\"><mi>y</mi><mo>^</mo></mover><mo>=</mo><msup><mi>w</mi><mo>\u22a4</mo></msup><mi>x</mi><mo>+</mo><mi>b</mi></mrow></math></span>.</p>\n"}, {"key": "why_soft_margin", "text": "A synthetic answer by 02: $\\hat y = w^\\top x + b$.", "html": "<p>A synthetic answer by 02: <span class=\"math inline\"><math display=\"inline\"><mrow><mover accent=\"true\"><mi>y</mi><mo>^</mo></mover><mo>=</mo><msup><mi>w</mi><mo>\u22a4</mo></msup><mi>x</mi><mo>+</mo><mi>b</mi></mrow></math></span>.</p>\n"}, {"key": "why_support_vectors", "text": "", "html": ""}, {"key": "why_grid_search", "text": "", "html": ""}]}');
CREATE TABLE notebook (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	assignment_id VARCHAR(32), 
	kernelspec VARCHAR(1024), 
	PRIMARY KEY (id), 
	UNIQUE (name, assignment_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignment (id)
);
INSERT INTO "notebook" VALUES('35d12c4a16e84832a3a317bbd7bca919','lab1','7d9d9b4725504c57b2eede34948727c7','{"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}');
INSERT INTO "notebook" VALUES('52ed9b9a2e314f4d8cb3ec35a58c540a','lab2','1ecbc9ae1124474db3d1c1bc87bebf40','{"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}');
INSERT INTO "notebook" VALUES('8e52bc1ba95642bca99c164555d9b20a','lab3','31051430f3b44d9cae6cbab31dd5a763','{"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}');
INSERT INTO "notebook" VALUES('17c2a32d0596474db4501f26b8e6dacb','project','25dc55837a0744ceb2ea2503bb082893','{"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}');
CREATE TABLE solution_cells (
	id VARCHAR(32) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
INSERT INTO "solution_cells" VALUES('fc3bf1665c4549fa915ae23a6fd759b6');
INSERT INTO "solution_cells" VALUES('7dd61b6a7a43466d93edb3083ea165c7');
INSERT INTO "solution_cells" VALUES('9561e878769b441c9b29755000339eb8');
INSERT INTO "solution_cells" VALUES('c21ebc344e404c04bf5a8ae09605f5c8');
INSERT INTO "solution_cells" VALUES('0cd631a2a53147dd99164164cc24d6f7');
INSERT INTO "solution_cells" VALUES('4be01df5340c4424b7ae5008aa628e75');
INSERT INTO "solution_cells" VALUES('3ed2777641944334ad96fd0741651746');
INSERT INTO "solution_cells" VALUES('d5ba76d70f334d038714a91a27b30a3e');
INSERT INTO "solution_cells" VALUES('98e8efdf67e9434681d7c84726c8a6a4');
INSERT INTO "solution_cells" VALUES('136e4f777b24454fb6207b6693c97248');
INSERT INTO "solution_cells" VALUES('3cf87f89b3144760afaf8937c2710679');
INSERT INTO "solution_cells" VALUES('e169d44220b94e8dbab2b4fbcb7c7546');
INSERT INTO "solution_cells" VALUES('325b5c0f122a46fabc0df81b380dd437');
INSERT INTO "solution_cells" VALUES('44fd30ae94b04cb8a5f66f32d8389d2b');
INSERT INTO "solution_cells" VALUES('915fedab145c46a988f445a6e777b0f3');
INSERT INTO "solution_cells" VALUES('166957addb9a4983a6a1c313f07101b7');
INSERT INTO "solution_cells" VALUES('a0eb78ce2c274642b802b0967068008a');
INSERT INTO "solution_cells" VALUES('8e3fd164f05c453c96c9955d29e77f6b');
INSERT INTO "solution_cells" VALUES('609f2c48131348e0a765149de32c6909');
INSERT INTO "solution_cells" VALUES('2b756a9a7e3d4935ba5c101421116556');
INSERT INTO "solution_cells" VALUES('3284125b2bd146e59eef26c339db36b9');
INSERT INTO "solution_cells" VALUES('4514787b15364bd285fc68d27f0bd60f');
INSERT INTO "solution_cells" VALUES('e0f64d4212b54380b6bfb6b30b5dd0db');
INSERT INTO "solution_cells" VALUES('63e5a5a2c9dc4588b1b823024bfc3636');
INSERT INTO "solution_cells" VALUES('335aac7bf5f746e6b0ec94759a8e77fd');
INSERT INTO "solution_cells" VALUES('f4b2a6e72903465b9f3ee44197ac5e4d');
INSERT INTO "solution_cells" VALUES('b2f872ee7e9045eba2238a361007d733');
INSERT INTO "solution_cells" VALUES('351e80b7415a4d25a6ed4da7d5d4b8bf');
INSERT INTO "solution_cells" VALUES('8029554152fd49ffbe53b6fe9ef6f1bf');
INSERT INTO "solution_cells" VALUES('fd9c2104eb92458c9c44251eb7519f2d');
INSERT INTO "solution_cells" VALUES('01fffda510d04961b7ccc30f8f1e3b21');
INSERT INTO "solution_cells" VALUES('78721edb3b6f4621b40b8421226e38ab');
INSERT INTO "solution_cells" VALUES('fb5600da43f74b7c907def51efcba40a');
INSERT INTO "solution_cells" VALUES('6f07e06b66fd4850b92bee95c4ec9972');
INSERT INTO "solution_cells" VALUES('8c072c22f876409d965a8977f2315786');
INSERT INTO "solution_cells" VALUES('b7dec9360cfe4e1da8d3a0304d88090b');
INSERT INTO "solution_cells" VALUES('6cf83855fd7540eca601484dc08b5571');
INSERT INTO "solution_cells" VALUES('673b22dfe9944c2584a5b18615287e02');
INSERT INTO "solution_cells" VALUES('298e2ab0299f4db696e25c319bb79ccb');
INSERT INTO "solution_cells" VALUES('c462c302f9d74080a477223af2dda256');
INSERT INTO "solution_cells" VALUES('361f3ec0bb164248bb525680ca35f266');
INSERT INTO "solution_cells" VALUES('345235b8c56d442694f7b5c052086951');
INSERT INTO "solution_cells" VALUES('368565fc37764b6a84367dd14ef1b061');
INSERT INTO "solution_cells" VALUES('772de5611a774bd9ac428b8e672cb0e3');
INSERT INTO "solution_cells" VALUES('a99747486f944a59b995e4f3d9970176');
INSERT INTO "solution_cells" VALUES('8c607746e23a4a4d9ce955925aea21cc');
INSERT INTO "solution_cells" VALUES('9bebcd07dcfe421ab08bc341957e3117');
INSERT INTO "solution_cells" VALUES('8544f9f7550d4ce6b7817c22f8b31bbd');
INSERT INTO "solution_cells" VALUES('9ed38bceeec341a984c695b540b50179');
INSERT INTO "solution_cells" VALUES('47d93a34b93049708fc9e67e4aaf5adf');
INSERT INTO "solution_cells" VALUES('8cf3f897f1a44bb883912c9eee99bdb5');
INSERT INTO "solution_cells" VALUES('796cfd6107514862a713509b26ff1002');
INSERT INTO "solution_cells" VALUES('4cdec933cd5d4a8ab36f3238345a6574');
INSERT INTO "solution_cells" VALUES('764c7ce020d4404881e929258943fd3c');
INSERT INTO "solution_cells" VALUES('d266c7112b3342e9997d2e93a0f20ede');
INSERT INTO "solution_cells" VALUES('1fd0bd7d4e984724924af8e6968c5a3b');
INSERT INTO "solution_cells" VALUES('c9ef906cafd0473b909e2b5993bbd0c1');
INSERT INTO "solution_cells" VALUES('871daad3e41f478aaebd969010c031a9');
INSERT INTO "solution_cells" VALUES('6430902d498d4e3ca41a4c0b0a9e0b8d');
INSERT INTO "solution_cells" VALUES('898d16963e954cc7944328ac77b41bf2');
INSERT INTO "solution_cells" VALUES('15e9cdda790845c3b51cab466d9820e4');
INSERT INTO "solution_cells" VALUES('0e57f4492ffa460aa5b8e94cec63eaef');
INSERT INTO "solution_cells" VALUES('9816bfe051bf4cff9e01ae9c32a6de98');
INSERT INTO "solution_cells" VALUES('0189489df15c4e78b333742bfd3ddcc5');
INSERT INTO "solution_cells" VALUES('083cc8195f8e4596956b3171609936a7');
INSERT INTO "solution_cells" VALUES('464da99a19a0481999c20c5bf83a3ec3');
INSERT INTO "solution_cells" VALUES('daee83738d8b4e148fdf223c6c97a775');
INSERT INTO "solution_cells" VALUES('0501d2f17ccd4f27ac24851784ee7c27');
INSERT INTO "solution_cells" VALUES('2e361fc89cae42199f74196342a6bf22');
INSERT INTO "solution_cells" VALUES('9a4d95a037ee4a3bb55c5ada19139c68');
INSERT INTO "solution_cells" VALUES('8b6d26e9ed8d4f2881170f58610beffb');
INSERT INTO "solution_cells" VALUES('497829efbb8642f8a61f2d6ae85475d3');
INSERT INTO "solution_cells" VALUES('056e3019f8e042af8fccc0be3cab03ca');
INSERT INTO "solution_cells" VALUES('ed43ef8a037c42a586d01c97dd7d40e7');
INSERT INTO "solution_cells" VALUES('fc6ca43aec8649e69ddb1ecdbee2195d');
INSERT INTO "solution_cells" VALUES('c37f60a0072940f4bf52a4bbbbb57563');
INSERT INTO "solution_cells" VALUES('6614a24d36f54c58a3fa04567f7c1a9b');
INSERT INTO "solution_cells" VALUES('994d62b91af8470e80a1d32c351ecdea');
INSERT INTO "solution_cells" VALUES('5371013ac7ca4ccea005aedd38001184');
INSERT INTO "solution_cells" VALUES('1750f0781e91451492b9868ac5a84dc4');
INSERT INTO "solution_cells" VALUES('6174f8475ff344b592d0c37d4724a577');
INSERT INTO "solution_cells" VALUES('1af63a435fa1408ab15cbf17457729ad');
INSERT INTO "solution_cells" VALUES('f26ff6e28ae24308bd44d4a10bee8522');
INSERT INTO "solution_cells" VALUES('d47eef1cf5aa4e539d60f559ffd5fe7c');
INSERT INTO "solution_cells" VALUES('6d750791084649b592f4d599adac2214');
INSERT INTO "solution_cells" VALUES('7a36bbe751404bdab3bf752f89fb0675');
INSERT INTO "solution_cells" VALUES('a3e82ef8e0474b97aa159011901d4074');
INSERT INTO "solution_cells" VALUES('c608b38516b3479cb012fc88fb9d395b');
INSERT INTO "solution_cells" VALUES('3e1c08cb24ac4d03ae606ff4c59e89e7');
CREATE TABLE source_cell (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	locked BOOLEAN NOT NULL, 
	source TEXT, 
	checksum VARCHAR(128), 
	notebook_id VARCHAR(32), 
	PRIMARY KEY (id), 
	UNIQUE (name, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "source_cell" VALUES('e60672c192644b859d22b6875d8fe8e2','polynomial_features','code',0,'def polynomial_features(x: np.ndarray, degree: int) -> np.ndarray:
    """The powers x, x², ..., x^degree of each sample, with no constant column.

    x : (N,) floats or integers.  degree : at least 1.  Returns (N, degree) floats.

    >>> polynomial_features(np.array([2, -1]), 3)
    array([[ 2.,  4.,  8.],
           [-1.,  1., -1.]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()','251a0bde4ec15e6aebf7c94d6a51c496','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('3802afcca2f64ac68f044f3222fe4b94','polynomial_features-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("polynomial_features")','6d5f309b7e9095846201ddca0517f99d','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('664e12dedc9d454c9d1a8dbf991c2c75','least_squares','code',0,'def least_squares(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, float]:
    """The w and b that minimise ‖y - Xw - b‖². If several do, the one with the smallest ‖w‖.

    X : (N, K) features, of any rank.  y : (N,) targets.  Returns w : (K,), and b : a number.

    >>> w, b = least_squares(np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 2.0, 6.0]))
    >>> print(w.round(2), round(b, 2))
    [2.5] 0.5
    """
    # YOUR CODE HERE
    raise NotImplementedError()','94ce281ec0c2e36f19f95618261dabb6','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('dac6df41a1754ff8b8ad1bac37ef9922','least_squares-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("least_squares")','905b4d1df0ee4612e1dc9c796a7883ac','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('48638682868b421bbf28fa2658e21cd7','why_overfitting','markdown',0,'YOUR ANSWER HERE','ebddaa5ee498447af8499821d7ca0cbb','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('0f4463dfbbca48e0a5312b65e70fec1c','loss_and_gradient','code',0,'def squared_loss(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float
) -> tuple[float, np.ndarray, float]:
    """The loss ‖y - Xw - b‖², its gradient in w, and its derivative in b.

    X : (N, K).  y : (N,).  w : (K,).  b : a number.  Returns a number, (K,), and a number.

    >>> X, y = np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 2.0, 6.0])
    >>> print(*squared_loss(X, y, np.array([1.0]), 0.0))
    18.0 [-18.] -12.0
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def numerical_gradient(f: Callable[[np.ndarray], float], w: np.ndarray, h: float) -> np.ndarray:
    """The gradient of f at w, by central differences with the step h.

    f : takes a (K,) array, returns a number.  w : (K,) floats.  h > 0.  Returns (K,).

    >>> numerical_gradient(lambda v: v[0] ** 2 * v[1], np.array([3.0, 2.0]), 0.5)
    array([12.,  9.])
    """
    # YOUR CODE HERE
    raise NotImplementedError()','be9766d4345d6a5ac62211654f3a0f2e','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('3ac452382b8f40dea3754c36c3459b62','loss_and_gradient-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("loss_and_gradient")','2239aab35e867e930e33dd92fe868f7e','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('787e5770b7a74204adb139e801f1ed51','classify','code',0,'def predict_labels(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """The label of each sample: +1 where its score is 0 or more, and -1 elsewhere.

    X : (N, K).  w : (K,).  b : a number.  Returns (N,).

    >>> predict_labels(np.array([[0.0], [1.0], [3.0]]), np.array([2.0]), -2.0)
    array([-1,  1,  1])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def error_rate(y: np.ndarray, predicted: np.ndarray) -> float:
    """The share of the samples whose predicted label is not the true one.

    y, predicted : (N,) labels, of any number of classes.  Returns a number from 0 to 1.

    >>> print(error_rate(np.array([-1, -1, 1, 1]), np.array([-1, 1, 1, 1])))
    0.25
    """
    # YOUR CODE HERE
    raise NotImplementedError()','2ad932280623079725658c190e661afb','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('bc85c14a114546568e885a43684272f9','classify-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("classify")','def432024e57ad0de31baa8f2627462d','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('65b1a6d40266437bb288284e0c4e83a2','why_too_right','markdown',0,'YOUR ANSWER HERE','4c1a3685c4f41e2e2b1dcb0106f82f75','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('46cdd98c5849478792dd1259970b9cd3','logistic_loss','code',0,'def sigmoid(t: np.ndarray) -> np.ndarray:
    """1 / (1 + exp(-t)), entry by entry.

    t : (N,) floats, of any size.  Returns (N,).

    >>> sigmoid(np.array([-1000.0, 0.0, 1000.0]))
    array([0. , 0.5, 1. ])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def logistic_loss(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lam: float
) -> tuple[float, np.ndarray, float]:
    """The penalised logistic loss L, its gradient in w, and its derivative in b.

    X : (N, K).  y : (N,) labels, -1 or +1.  w : (K,).  b : a number.  lam >= 0.
    Returns a number, (K,), and a number.

    >>> X, y = np.array([[0.0], [1.0], [3.0]]), np.array([-1, -1, 1])
    >>> loss, grad_w, grad_b = logistic_loss(X, y, np.zeros(1), 0.0, 1.0)
    >>> print(round(loss, 2), grad_w, grad_b)
    2.08 [-1.] 0.5
    """
    # YOUR CODE HERE
    raise NotImplementedError()','2d069685b17f9f21f7a62bdcd52e2bdc','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('adfef5f8b4a843c9908c029c15530bff','logistic_loss-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("logistic_loss")','4c916928900d191ebdaa56553d7d4864','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('f20acaf8891e405e97099a109cf09a7b','logistic_newton','code',0,'def logistic_hessian(X: np.ndarray, w: np.ndarray, b: float, lam: float) -> np.ndarray:
    """The second derivatives of the penalised logistic loss, with b in the last row and column.

    X : (N, K).  w : (K,).  b : a number.  lam >= 0.  Returns (K + 1, K + 1).

    >>> logistic_hessian(np.array([[0.0], [1.0], [3.0]]), np.zeros(1), 0.0, 1.0)
    array([[4.5 , 1.  ],
           [1.  , 0.75]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def logistic_newton(X: np.ndarray, y: np.ndarray, lam: float) -> tuple[np.ndarray, float]:
    """The w and b that minimise the penalised logistic loss.

    X : (N, K).  y : (N,) labels, with both -1 and +1.  lam > 0.  Returns w : (K,), b : a number.

    >>> w, b = logistic_newton(np.array([[0.0], [1.0], [3.0]]), np.array([-1, -1, 1]), 1.0)
    >>> print(w.round(2), round(b, 2))
    [0.55] -1.5
    """
    # YOUR CODE HERE
    raise NotImplementedError()','740e52d99d537daf86ef50787aba962f','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('3991eb6374aa47bbad70c3351d33f6b8','logistic_newton-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("logistic_newton")','fc4900b456f2d27c5f3f51cf1fa296d7','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('bfe9a6524d5246499505753f74c3fec8','ridge','code',0,'def ridge(X: np.ndarray, y: np.ndarray, lam: float) -> tuple[np.ndarray, float]:
    """The w and b that minimise ‖y - Xw - b‖² + lam ‖w‖². For lam = 0, as in least_squares.

    X : (N, K), of any rank.  y : (N,).  lam >= 0.  Returns w : (K,), and b : a number.

    >>> w, b = ridge(np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 2.0, 6.0]), 3.0)
    >>> print(w.round(2), round(b, 2))
    [1.] 2.0
    """
    # YOUR CODE HERE
    raise NotImplementedError()','83d9942956ed90bbf0f020836121daa2','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('fadea38bff2446a3a46f3bb4512b0f23','ridge-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("ridge")','2c27896dc15588fd8c0debf3b80ae15a','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('55267de75503416a8b454782ec2dab1e','ridge_path','code',0,'def ridge_path(X: np.ndarray, y: np.ndarray, lams: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The ridge solution for each penalty, from one decomposition.

    X : (N, K).  y : (N,).  lams : (L,), all > 0, in any order.
    Returns W : (L, K), with the weights for lams[l] in row l, and b : (L,).

    >>> X, y = np.array([[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]), np.array([1.0, 2.0, 6.0])
    >>> W, b = ridge_path(X, y, np.array([1.0, 6.0]))
    >>> print(W.round(2).tolist(), b.round(2))
    [[1.0, 1.0], [0.5, 0.5]] [1. 2.]
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def degrees_of_freedom(X: np.ndarray, lams: np.ndarray) -> np.ndarray:
    """The effective degrees of freedom of ridge, for each penalty.

    X : (N, K), not yet centred.  lams : (L,), all > 0.  Returns (L,).

    >>> degrees_of_freedom(np.array([[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]), np.array([1.0, 6.0]))
    array([0.8, 0.4])
    """
    # YOUR CODE HERE
    raise NotImplementedError()','c9c55d22f3f9843ffbe49031029b12a2','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('891d5ef0b463434b81fd73f94e803cb6','ridge_path-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("ridge_path")','ccbbd957761dd2c711de3b7a45a375e9','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('8f8a200d45ff45699955d80e0bebd217','ridge_and_units','markdown',0,'YOUR ANSWER HERE','9a389cd646bb4729b961b6e28405eec2','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('e455dba49acb47e2810682a607945862','cross_validation','code',0,'def k_folds(n: int, k: int, rng: np.random.Generator) -> list[np.ndarray]:
    """Deal the indices 0, ..., n - 1 at random into k folds, whose sizes differ by at most 1.

    2 <= k <= n.  Returns a list of k integer arrays. Each index is in exactly one of them.

    >>> sorted(len(fold) for fold in k_folds(7, 3, np.random.default_rng(0)))
    [2, 2, 3]
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def cross_validate(
    X: np.ndarray, y: np.ndarray, lams: np.ndarray, folds: list[np.ndarray]
) -> np.ndarray:
    """For each penalty, the squared held-out error of ridge, averaged over all N samples.

    X : (N, K).  y : (N,).  lams : (L,), all > 0.  folds : as from k_folds.  Returns (L,).

    >>> X, y = np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 2.0, 6.0])
    >>> cross_validate(X, y, np.array([1e9]), [np.array([0, 2]), np.array([1])]).round(2)
    array([6.42])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def best_lambda(lams: np.ndarray, errors: np.ndarray) -> float:
    """The penalty with the lowest error. If several tie, the largest: it is the simplest model.

    lams : (L,), in any order.  errors : (L,).  Returns a number.

    >>> print(best_lambda(np.array([0.1, 1.0, 10.0]), np.array([0.3, 0.3, 0.8])))
    1.0
    """
    # YOUR CODE HERE
    raise NotImplementedError()','12100ca72cc7a0de560bd99f4587d22c','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('f3eb163baf3143e5997f61959da8db56','cross_validation-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("cross_validation")','3a9e54f2ca965459f68a8063376a09ca','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('3192ac8169694af28b961b7d8bb2d0ea','why_a_test_set','markdown',0,'YOUR ANSWER HERE','5e7f6d81de65250d813a9d25565d49a3','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('251f0ca707754769913871bdd0136736','bias_variance','code',0,'def bias_variance(
    predictions: np.ndarray, truth: np.ndarray, targets: np.ndarray
) -> tuple[float, float, float]:
    """The mean squared error, the squared bias and the variance, each averaged over M points.

    predictions : (R, M), one row for each repeat.  truth : (M,), the values of f.
    targets : (R, M), new noisy measurements of f.  Returns three numbers.

    >>> print(*bias_variance(np.array([[2.0], [4.0]]), np.array([1.0]), np.ones((2, 1))))
    5.0 4.0 1.0
    """
    # YOUR CODE HERE
    raise NotImplementedError()','9ccf13ae136110bae1de866dcef44e34','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('7c137c9ba1c446f7966ce4af4c6540b2','bias_variance-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("bias_variance")','83ffaffcdbe20194a149348a8789534a','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('81a526c7b4cc4869be65d16403f44f98','bias_or_variance','markdown',0,'YOUR ANSWER HERE','603a6a2527bc812710b70b3e74e0c241','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('73f6b571eace47299aff9fe667949608','soft_threshold','code',0,'def soft_threshold(z: np.ndarray, t: float) -> np.ndarray:
    """Move each entry of z toward zero by t, and stop at zero.

    z : (K,) values, or a single number.  t : threshold, t >= 0.  Returns the shape of z.

    >>> soft_threshold(np.array([3.0, 0.5, -2.0]), 1.0)
    array([ 2.,  0., -1.])
    """
    # YOUR CODE HERE
    raise NotImplementedError()','c735a6236e388ffd9452df8c4effbe8c','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('2f5ab9bef30b4505a26fbee9d6d2c92e','soft_threshold-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("soft_threshold")','f59b1ea789b7eda0957e07bd3800f3f6','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('0fffc0ec6e5d43f4adb12efb411646e9','lasso','code',0,'def lasso(X: np.ndarray, y: np.ndarray, lam: float) -> tuple[np.ndarray, float]:
    """The w and b that minimise ‖y - Xw - b‖² + lam ‖w‖₁, by coordinate descent.

    X : (N, K); a column may be constant.  y : (N,).  lam > 0.  Returns w : (K,), and b : a number.

    >>> w, b = lasso(np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 2.0, 6.0]), 4.0)
    >>> print(w, b)
    [1.5] 1.5
    """
    # YOUR CODE HERE
    raise NotImplementedError()','fcc4b58211e2e82c36b807cb4f4ba0b7','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('cdbb407704934cf8ba886ad9b13c358e','lasso-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("lasso")','4839f32b1b953bfb066a0b5981f78bb4','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('85db7065f18d4d05b1d3f3af9f486832','lasso_and_copies','markdown',0,'YOUR ANSWER HERE','3441dc8cef8ae5748fead7328b6f76dc','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('53e92627953c4439bf6fd3371eb5452f','naive_bayes','code',0,'def naive_bayes(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, float]:
    """The w and b of Gaussian naive Bayes, with one variance a feature, shared by the classes.

    X : (N, K), with every such variance > 0.  y : (N,) labels, with both -1 and +1.
    Returns w : (K,), and b : a number.

    >>> print(*naive_bayes(np.array([[0.0], [2.0], [4.0], [6.0]]), np.array([-1, -1, 1, 1])))
    [4.] -12.0
    """
    # YOUR CODE HERE
    raise NotImplementedError()','435e4479484bc301319b8a80089661b1','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('7ff337b9d2434a4b84fcbd5e6c03df86','naive_bayes-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("naive_bayes")','6d3da244a57347a9a63c317303f93021','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('10c9fb4a80984ed48eb337cf47140e0c','pca','code',0,'def pca(X: np.ndarray, m: int) -> tuple[np.ndarray, np.ndarray]:
    """The first m principal components, and the variance along each, from the largest down.

    X : (N, K), not yet centred.  1 <= m <= min(N - 1, K).
    Returns components : (m, K), a unit vector in each row, and variances : (m,).

    >>> components, variances = pca(np.array([[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]), 1)
    >>> print(np.abs(components).round(2), variances.round(2))
    [[0.71 0.71]] [1.33]
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def distance_ratio(X: np.ndarray, z: np.ndarray) -> float:
    """The Euclidean distance from z to the nearest row of X, over that to the farthest.

    X : (N, K), with some row unlike z.  z : (K,).  Returns a number from 0 to 1.

    >>> print(round(distance_ratio(np.array([[0.0, 0], [1, 1], [2, 2]]), np.array([3.0, 3])), 2))
    0.33
    """
    # YOUR CODE HERE
    raise NotImplementedError()','b2b7d4fba362929fd56200be22cba02c','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('7238f0c9ec0645afbc0bc966b15d3269','pca-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("pca")','9979b9a9b47f02b84b37567396cdde98','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('9c67530337344269af424503f35c71d6','leave_one_out','code',0,'def leverages(X: np.ndarray, lam: float) -> np.ndarray:
    """The diagonal of H, the matrix that takes the targets to the fitted values of ridge.

    X : (N, K), not yet centred.  lam > 0.  Returns (N,).

    >>> 15 * leverages(np.array([[0.0], [1.0], [2.0]]), 3.0)
    array([8., 5., 8.])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def leave_one_out(X: np.ndarray, y: np.ndarray, lam: float) -> float:
    """The mean squared error of ridge, with each sample predicted from all the others.

    X : (N, K), N >= 2.  y : (N,).  lam > 0.  Returns a number.

    >>> X, y = np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 2.0, 6.0])
    >>> print(round(leave_one_out(X, y, 3.0), 2))
    8.4
    """
    # YOUR CODE HERE
    raise NotImplementedError()','08456043c82754566c28a6b5977c0a0b','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('e3bc5318c2d1440fb66b9a380e85b8ca','leave_one_out-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("leave_one_out")','17ab57767a4c2466e13fc8b74e4ad0d5','35d12c4a16e84832a3a317bbd7bca919');
INSERT INTO "source_cell" VALUES('674b07bb597b4749b74b2d7dc68917f3','pairwise_distances','code',0,'def distances_by_loop(X: np.ndarray, Z: np.ndarray) -> np.ndarray:
    """The Euclidean distance from each row of X to each row of Z, one pair at a time.

    X : (N, K) floats.  Z : (M, K) floats.  Returns (N, M).
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def pairwise_distances(X: np.ndarray, Z: np.ndarray) -> np.ndarray:
    """The same (N, M) distances, with no loop, and never NaN.

    >>> pairwise_distances(np.array([[1.0, 2.0]]), np.array([[4.0, 6.0], [1.0, 2.0]]))
    array([[5., 0.]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()','044ab73b42f8939dfad599b019ca3b26','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('03b90cdfcc41475897db0443b3590159','pairwise_distances-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("pairwise_distances")','20f679cecd8247e9202896e04fea3fd2','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('6ab0a13c70224ff6826e6612d793095b','knn_predict','code',0,'def knn_predict(X: np.ndarray, y: np.ndarray, Z: np.ndarray, k: int) -> np.ndarray:
    """For each row of Z, the most common label among its k nearest rows of X.

    X : (N, K).  y : (N,) any integers.  Z : (M, K).  k : from 1 to N.
    Returns (M,) labels. A tied vote goes to the smallest label.

    >>> X, y = np.array([[0.0], [1.0], [3.0], [7.0]]), np.array([5, 2, 2, 5])
    >>> knn_predict(X, y, np.array([[0.2]]), 2)
    array([2])
    """
    # YOUR CODE HERE
    raise NotImplementedError()','3d92d87898fb273397584db7cfeb6f37','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('440a4ee9b355454f9dbd8ccae665a4f1','knn_predict-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("knn_predict")','6aa80603350c48eeaeb7fc275abad322','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('a51bba6300874b1fb3007c470a0e742f','why_neighbours','markdown',0,'YOUR ANSWER HERE','60580b130e0c0c275801b8f476b98649','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('cbe18f36e61f446999494b3de0e6010a','perceptron','code',0,'def perceptron(X: np.ndarray, y: np.ndarray, steps: int) -> tuple[np.ndarray, float]:
    """The perceptron''s w and b after `steps` steps from zero. Step t looks at sample t mod N.

    X : (N, K) floats.  y : (N,) of -1 and +1.  steps : 0 or more.  Returns w : (K,), and b.

    >>> w, b = perceptron(np.array([[2.0, 1.0], [1.0, 3.0]]), np.array([1, -1]), 3)
    >>> print(w, b)
    [ 3. -1.] 1.0
    """
    # YOUR CODE HERE
    raise NotImplementedError()','d86c188896fa55260433f3f0234d327b','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('d21c88a26c39412d90b135fd0b662bf2','perceptron-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("perceptron")','e08bd013af8ad2470695e45039d0ec31','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('a08553f79d274e45a9f37fa433bc9a21','margin_and_support','code',0,'def margin_and_support(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, tol: float
) -> tuple[float, np.ndarray]:
    """The smallest signed distance to the line, and the samples that are within tol of it.

    X : (N, K).  y : (N,) of -1 and +1.  w : (K,), not zero.  tol : a distance, above 0.
    Returns the margin, negative if a sample is on the wrong side, and support : (N,) booleans.

    >>> X, y = np.array([[3.0, 4.0], [0.0, 0.0]]), np.array([1, -1])
    >>> print(*margin_and_support(X, y, np.array([3.0, 4.0]), -5.0, 0.001))
    1.0 [False  True]
    """
    # YOUR CODE HERE
    raise NotImplementedError()','d7b5484befe110a15635ec1b87ba92be','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('bb6c2fc1a6cd45fda56ebc3b01b5dc98','margin_and_support-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("margin_and_support")','4db0f08910166bed08da35119334fa2d','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('8bf0b84e3bfb4885a5b7b5377d13d954','svm_objective','code',0,'def hinge_loss(m: np.ndarray) -> np.ndarray:
    """The hinge loss of each m = y f(x).

    m : (N,).  Returns (N,).

    >>> hinge_loss(np.array([3.0, 0.5, -1.0]))
    array([0. , 0.5, 2. ])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def svm_objective(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, C: float) -> float:
    """J(w, b): the squared norm of w, plus C times the sum of the hinge losses.

    X : (N, K).  y : (N,) of -1 and +1.  w : (K,).  Returns a number.

    >>> X, y = np.array([[2.0], [0.75], [1.0]]), np.array([1, 1, -1])
    >>> print(svm_objective(X, y, np.array([2.0]), -1.0, 3.0))
    11.5
    """
    # YOUR CODE HERE
    raise NotImplementedError()','a5683b19e0bcc25d1863b2344aa8e98e','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('259d5fb20dfe44ccbdd126f2994b1909','svm_objective-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("svm_objective")','54d1c62288fba2f4beab67757638cc73','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('089762b1a1ed469e822bdbe211b1ea7e','train_svm','code',0,'def svm_subgradient(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, C: float
) -> tuple[np.ndarray, float]:
    """A subgradient of svm_objective at (w, b).

    X : (N, K).  y : (N,) of -1 and +1.  w : (K,).  Returns g_w : (K,), and g_b : a number.

    >>> X, y = np.array([[2.0], [0.75], [1.0]]), np.array([1, 1, -1])
    >>> svm_subgradient(X, y, np.array([2.0]), -1.0, 3.0)[0]
    array([4.75])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def train_svm(X: np.ndarray, y: np.ndarray, C: float) -> tuple[np.ndarray, float]:
    """A w and b whose svm_objective is within 2% of the minimum.

    X : (N, K).  y : (N,) of -1 and +1.  Returns w : (K,), and b : a number.
    """
    # YOUR CODE HERE
    raise NotImplementedError()','56f1f7e6de696e8914ed173f39772696','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('a69052897c144e558cc897fddb50161d','train_svm-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("train_svm")','35390a355321fe633059610493ec9cc8','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('c4fd9d9b5ebe4e099f19cb42f44cf6af','why_soft_margin','markdown',0,'YOUR ANSWER HERE','aeb79069e1de034e970477d3a655e66d','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('41c7a26f75f5438692a5843efee9a9c3','four_kernels','code',0,'def linear_kernel(X: np.ndarray, Z: np.ndarray) -> np.ndarray:
    """xᵀz for each pair of rows.  X : (N, K).  Z : (M, K).  Returns (N, M), as do all four."""
    # YOUR CODE HERE
    raise NotImplementedError()


def polynomial_kernel(X: np.ndarray, Z: np.ndarray, degree: int) -> np.ndarray:
    """(1 + xᵀz) to the power `degree`.

    >>> polynomial_kernel(np.array([[1.0, 2.0]]), np.array([[3.0, 0.0]]), 2)
    array([[16.]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def rbf_kernel(X: np.ndarray, Z: np.ndarray, sigma: float) -> np.ndarray:
    """The Gaussian kernel of width sigma. It is 1 where x = z.

    >>> rbf_kernel(np.array([[1.0, 2.0]]), np.array([[3.0, 0.0], [1.0, 2.0]]), 2.0).round(3)
    array([[0.368, 1.   ]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def sigmoid_kernel(X: np.ndarray, Z: np.ndarray, beta0: float, beta1: float) -> np.ndarray:
    """tanh(β₀ xᵀz + β₁)."""
    # YOUR CODE HERE
    raise NotImplementedError()','c3028a6748f67452ce0e0bf714eac498','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('71175ff485004e7983b73e3498c16e93','four_kernels-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("four_kernels")','303ae26cb5067879f6668f90b069a777','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('883a84cd3afe4ae0aa32081425e216d1','quadratic_lift','code',0,'def quadratic_lift(X: np.ndarray) -> np.ndarray:
    """Features whose inner products are the polynomial kernel of degree 2.

    X : (N, K), for any K.  Returns (N, D), with D = (K + 1)(K + 2)/2.

    >>> print((quadratic_lift(np.array([[2.0]])) @ quadratic_lift(np.array([[3.0]])).T).round(6))
    [[49.]]
    """
    # YOUR CODE HERE
    raise NotImplementedError()','f93c48fac4891930ddb4dc93acad320e','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('986897f63ed14c3e99c7b25b62f442ed','quadratic_lift-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("quadratic_lift")','421708160492a64b0df57e33d1e6ea40','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('3fb59b68144c4627b09afd3214f2e900','mercer_test','code',0,'def mercer_test(G: np.ndarray) -> tuple[bool, float]:
    """Whether G can be a Gram matrix, and the lowest eigenvalue of (G + Gᵀ)/2.

    G : (N, N), not always symmetric.  Returns valid : a boolean, and lowest : a number.

    >>> print(*mercer_test(np.array([[1.0, 2.0], [2.0, 1.0]])))
    False -1.0
    """
    # YOUR CODE HERE
    raise NotImplementedError()','bf3a5df4182f489c1aedbb476bbcfd22','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('e533dff60d1b41b1a296d2b4894d1c64','mercer_test-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("mercer_test")','7fe8a8bcda78ae7a9f491ed5dbfd38d8','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('6bc4cd02007e47eabe50b4277e6d3efd','dual_svm','code',0,'def dual_objective(G: np.ndarray, y: np.ndarray, alpha: np.ndarray) -> float:
    """D(α).  G : (N, N) Gram matrix.  y : (N,) of -1 and +1.  alpha : (N,).  Returns a number.

    >>> G, y = np.array([[1.0, 3.0], [3.0, 9.0]]), np.array([-1, 1])
    >>> print(dual_objective(G, y, np.array([0.5, 0.5])))
    1.0
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def dual_bias(G: np.ndarray, y: np.ndarray, alpha: np.ndarray, C: float) -> float:
    """The intercept b that goes with the optimal weights alpha, also if no support vector is free.

    >>> G, y = np.array([[1.0, 3.0], [3.0, 9.0]]), np.array([-1, 1])
    >>> print(dual_bias(G, y, np.array([0.25, 0.25]), 0.5))
    -1.0
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def dual_scores(G_new: np.ndarray, y: np.ndarray, alpha: np.ndarray, b: float) -> np.ndarray:
    """The score f(z) of each of M new points.

    G_new : (M, N), the kernel between the new points (rows) and the training samples (columns).
    y, alpha : (N,).  Returns (M,) scores, not their signs.
    """
    # YOUR CODE HERE
    raise NotImplementedError()','27a800d146526fee2b35ac9f6d903e25','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('2984465288ab4ae5a647609970c479cb','dual_svm-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("dual_svm")','9c8e3cd018b32b7c57aa3cd939ac58f6','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('514f169e478f485d908bb716f34681c2','why_support_vectors','markdown',0,'YOUR ANSWER HERE','f0359cec5d661c0c94378a1f61832a2d','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('dc87db4e95564ad0b0deda8f0055c42d','grid_search','code',0,'def grid_search(
    X: np.ndarray, y: np.ndarray, Cs: np.ndarray, sigmas: np.ndarray, folds: list[np.ndarray]
) -> tuple[np.ndarray, float, float]:
    """Cross-validate an SVM with the Gaussian kernel, for each pair of C and sigma.

    X : (N, K).  y : (N,) of -1 and +1.  Cs : (A,).  sigmas : (B,).
    folds : arrays of indices, which between them hold each sample once.
    Returns errors : (A, B), the share of the N samples that is misclassified when held out,
    and the values C and sigma of a pair with the lowest error.
    """
    # YOUR CODE HERE
    raise NotImplementedError()','f8c014bbff7f4c512bc555d3a31c797c','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('0e6d29fded9c45c7bb0561393077e2d0','grid_search-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("grid_search")','ce490baaebe845fd579ecaf267ccdced','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('ec08be94e1424126ad2e07150f00c824','why_grid_search','markdown',0,'YOUR ANSWER HERE','439c584133b9ba14b1b167557b3d3d24','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('83d3dde7b93044b7a8ac9be00985acba','many_classes','code',0,'def one_vs_rest(G: np.ndarray, y: np.ndarray, G_new: np.ndarray, C: float) -> np.ndarray:
    """For each new point, the class whose machine gives it the highest score.

    G : (N, N) Gram matrix.  y : (N,) any integers, of two classes or more.
    G_new : (M, N) kernel between the new points and the training samples.  Returns (M,) labels.
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def one_vs_one(G: np.ndarray, y: np.ndarray, G_new: np.ndarray, C: float) -> np.ndarray:
    """For each new point, the class that wins the most duels. A tie goes to the smallest label.

    The arguments and the result are those of one_vs_rest.
    """
    # YOUR CODE HERE
    raise NotImplementedError()','a76da520c792b3777e8220a21e4529ca','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('9b060833c0074d6988d3d993e22c0e7f','many_classes-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("many_classes")','9bb0356088d27de19c1883be240d3546','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('2f7e15284bbd4b57815c9b4bf62355c8','adaboost','code',0,'def best_stump(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> tuple[int, float, int]:
    """The (feature, threshold, sign) whose wrong samples have the smallest total weight.

    X : (N, K).  y : (N,) of -1 and +1.  weights : (N,), positive, adding up to 1.

    >>> X, y = np.arange(1.0, 6)[:, None], np.array([-1, -1, 1, 1, -1])
    >>> print(*best_stump(X, y, np.full(5, 0.2)))
    0 2.5 1
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def adaboost(X: np.ndarray, y: np.ndarray, rounds: int) -> tuple[np.ndarray, np.ndarray]:
    """The stump and the say of each round.

    Returns stumps : (rounds, 3), each row a (feature, threshold, sign), and says : (rounds,).
    """
    # YOUR CODE HERE
    raise NotImplementedError()','59c09956d56cb19a36d0a15830b2e8b0','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('5c5f58cdebfb42e0a23bf18fcec5e890','adaboost-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("adaboost")','48b7361618de1db3a53b005ff6d7d817','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('55904b79632d4a55b92217b765da79de','random_forest','code',0,'def best_split(X: np.ndarray, y: np.ndarray) -> tuple[int, float, float]:
    """The feature and the threshold of the split with the lowest impurity I, and that impurity.

    X : (N, K), in which at least one feature varies.  y : (N,) any integers.

    >>> X, y = np.arange(1.0, 6)[:, None], np.array([-1, -1, 1, 1, -1])
    >>> print(np.round(best_split(X, y), 3))
    [0.    2.5   0.267]
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def bagging(
    learner: Callable,
    X: np.ndarray,
    y: np.ndarray,
    Z: np.ndarray,
    rounds: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """The mean of the learner''s scores for Z, over `rounds` bootstrap samples of (X, y).

    X : (N, K).  y : (N,).  Z : (M, K).  Returns (M,).
    """
    # YOUR CODE HERE
    raise NotImplementedError()','ff993a5055922708d7e33130cb39cd99','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('b6b91dab85994a5daee46031df4e5a02','random_forest-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("random_forest")','0d33e1623c421be429199b0d0aa444a2','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('f215c15b0c6f45959eeaaf4b60c13b68','two_layer_network','code',0,'def network_scores(
    X: np.ndarray, W: np.ndarray, c: np.ndarray, v: np.ndarray, b: float
) -> np.ndarray:
    """f(x) for each row.  X : (N, K).  W : (K, H).  c, v : (H,).  Returns (N,)."""
    # YOUR CODE HERE
    raise NotImplementedError()


def network_gradients(
    X: np.ndarray, y: np.ndarray, W: np.ndarray, c: np.ndarray, v: np.ndarray, b: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray, float]:
    """The gradients of the summed logistic loss in W, c, v and b.  y : (N,) of -1 and +1.

    >>> X, y, W = np.array([[3.0]]), np.array([1]), np.zeros((1, 1))
    >>> print(*network_gradients(X, y, W, np.zeros(1), np.array([2.0]), 0.0)[:2])
    [[-3.]] [-1.]
    """
    # YOUR CODE HERE
    raise NotImplementedError()','22e307d14445d95b11882dc0ee9019cc','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('7518045c94174ef6b1867e21ae273ef2','two_layer_network-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("two_layer_network")','fb7d2f863aeabfcd56aa6297f14176cc','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('bb31b493ec0642d79fdabd33cf547364','k_means','code',0,'def k_means(X: np.ndarray, centres: np.ndarray, steps: int) -> tuple[np.ndarray, np.ndarray]:
    """The centres after `steps` steps, and the index of the nearest of them for each sample.

    X : (N, K).  centres : (L, K) floats, the start.  steps : 0 or more.
    Returns centres : (L, K), and labels : (N,).

    >>> X = np.array([[0.0], [2.0], [3.0], [10.0]])
    >>> centres, labels = k_means(X, np.array([[0.0], [3.0]]), 1)
    >>> print(centres.ravel(), labels)
    [0. 5.] [0 0 1 1]
    """
    # YOUR CODE HERE
    raise NotImplementedError()','1df72b3d50221e18d7e3dff3e2d7a49b','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('dbd879762394404a868a66102bf4105e','k_means-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("k_means")','9dc7b68eb5d5baf898219204081f4be4','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('a7f194e450a94f398f95d50e393932a4','gaussian_mixture','code',0,'def e_step(
    X: np.ndarray, priors: np.ndarray, means: np.ndarray, covariances: np.ndarray
) -> tuple[np.ndarray, float]:
    """The responsibilities R : (N, L), and the log-likelihood of all the samples.

    X : (N, K).  priors : (L,), the π.  means : (L, K).  covariances : (L, K, K).
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def m_step(X: np.ndarray, R: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The priors (L,), means (L, K) and covariances (L, K, K) for the responsibilities R : (N, L).

    >>> R = np.array([[0.75, 0.25], [0.25, 0.75]])
    >>> print(*(part.ravel() for part in m_step(np.array([[0.0], [4.0]]), R)))
    [0.5 0.5] [1. 3.] [3. 3.]
    """
    # YOUR CODE HERE
    raise NotImplementedError()','fb48109390cb4421b4b2fa71a00dc89c','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('06022f1a57e048658c3e4c423a9af58c','gaussian_mixture-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("gaussian_mixture")','af6846a87ec87074748a4ce727438ad7','52ed9b9a2e314f4d8cb3ec35a58c540a');
INSERT INTO "source_cell" VALUES('1cd97368b44641f3a783528ad4c2fe89','normalise_patches','code',0,'def normalise_patches(X: np.ndarray) -> np.ndarray:
    """Give each patch mean 0 and variance 1. A flat patch (s < 1e-8) becomes zeros.

    X : (N, K) floats, one flattened patch in each row.  Returns (N, K).

    >>> normalise_patches(np.array([[0.1, 0.1, 0.5, 0.5], [0.5, 0.5, 0.5, 0.5]]))
    array([[-1., -1.,  1.,  1.],
           [ 0.,  0.,  0.,  0.]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()','a7bfb809c958ceadbda511da4fe722b4','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('9a15846bef214cc9a2ea5f7f7fa00fdb','normalise_patches-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("normalise_patches")','09249a08045a2e2195ce281f7d9a24fd','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('0390294ac5d44026a8fda4fef44645a1','cross_correlation','code',0,'def ncc_map(image: np.ndarray, template: np.ndarray) -> np.ndarray:
    """The normalised cross-correlation of the template with each window inside the image.

    image : (H, W).  template : (h, w), no larger.  Returns (H - h + 1, W - w + 1).

    >>> ncc_map(np.array([[5.0, 7, 9, 7, 5]]), np.array([[0.0, 1, 2]])).round(6) + 0
    array([[ 1.,  0., -1.]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def find_patch(image: np.ndarray, template: np.ndarray) -> tuple[int, int]:
    """The (row, col) of the centre of the window with the largest ρ.

    image : (H, W).  template : (h, w), with h and w odd.

    >>> print(*find_patch(np.array([[5.0, 7, 9, 7, 5]]), np.array([[0.0, 1, 2]])))
    0 1
    """
    # YOUR CODE HERE
    raise NotImplementedError()','dc2096783b56d28c96eb15c5668a1784','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('7048acc01de949d49e26995af13119af','cross_correlation-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("cross_correlation")','29016819bbe4385f434bec532bb49780','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('91a897d3622e47d5829e77dc371e7088','gabor_kernel','code',0,'def gabor_kernel(sigma: float, omega: float, theta: float) -> np.ndarray:
    """The complex Gabor kernel, with g(x, y) in entry [h + y, h + x], where h = ceil(3σ).

    sigma : pixels.  omega : radians per pixel.  theta : radians.  Returns (2h + 1, 2h + 1).

    >>> g = gabor_kernel(1.0, np.pi / 2, 0.0)
    >>> print(g.shape, g[3, 3].round(3), g[3, 4].round(3), g[4, 3].round(3))
    (7, 7) (0.159+0j) 0.097j (0.097+0j)
    """
    # YOUR CODE HERE
    raise NotImplementedError()','fb4d2910c29af04ce19f10c969e26d91','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('5199a8e96d5a4fa2a7964f113e04f5af','gabor_kernel-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("gabor_kernel")','5f420ed0c19a4ac845549d2534cbc41d','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('e329d2b3e11a409f98986cb080ab30f6','gabor_envelope','code',0,'def envelope_and_phase(image: np.ndarray, kernel: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The envelope and the phase of the image convolved with a Gabor kernel, borders mirrored.

    image : (H, W) floats.  Returns envelope : (H, W), and phase : (H, W), between -π and π.

    >>> stripes = 0.4 * np.cos(np.arange(40.0)) * np.ones((30, 1))
    >>> envelope, phase = envelope_and_phase(stripes, gabor_kernel(3.0, 1.0, 0.0))
    >>> print(envelope[15, 20].round(2), phase[15, 20].round(1))  # A/2, and 20 - 6π
    0.2 1.2
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def bank_envelopes(image: np.ndarray, omegas: list[float], n: int) -> np.ndarray:
    """Entry [i, k] is the envelope for ω = omegas[i], θ = kπ/n and σ = π/ω.

    image : (H, W) floats.  Returns (len(omegas), n, H, W).
    """
    # YOUR CODE HERE
    raise NotImplementedError()','6391a7da757941a9611bf137f58ceaf2','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('c0b68f5f06494bddb10a6b03215e9438','gabor_envelope-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("gabor_envelope")','429ffa984b3d2d276b2cdcc4b5982ceb','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('31f39bd5bbeb45c590e6aa785c29fbc9','why_envelope','markdown',0,'YOUR ANSWER HERE','9d141271137981a226e3f51c8a1f627e','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('10a6b00160214e58ada75eaea334edb0','normalised_log','code',0,'def normalised_log(image: np.ndarray, sigma: float) -> np.ndarray:
    """σ² times the Laplacian of the image blurred at σ. It is negative on a bright blob.

    image : (H, W) floats or integers.  Returns (H, W) floats.

    >>> disc = np.hypot(*np.mgrid[-30:31, -30:31]) <= 8
    >>> print(normalised_log(disc.astype(np.uint8), 8 / np.sqrt(2))[30, 30].round(2))
    -0.74
    """
    # YOUR CODE HERE
    raise NotImplementedError()','785867c6917dd89d22b152a59af1504a','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('9f5127babfeb497097140a6d324226e0','normalised_log-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("normalised_log")','eaf5995cd1d522d9a1fd848d81fa72e6','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('e776ea4364f040bfaaccc7c31bfbe93a','scale_space_extrema','code',0,'def scale_space_extrema(stack: np.ndarray, threshold: float) -> np.ndarray:
    """The inner points that are strict maxima above `threshold`, or strict minima below minus it.

    stack : (S, H, W).  threshold : at least 0.  Returns (N, 3) integers: (layer, row, col).

    >>> stack = np.zeros((3, 4, 5))
    >>> stack[1, 2, 3], stack[0, 0, 0] = -0.5, 0.9
    >>> scale_space_extrema(stack, 0.1)
    array([[1, 2, 3]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def find_blobs(image: np.ndarray, sigmas: np.ndarray, threshold: float) -> np.ndarray:
    """The extrema of the normalised LoG over these scales, as discs.

    image : (H, W).  sigmas : (S,), increasing.  Returns (N, 3) floats: (row, col, radius).
    """
    # YOUR CODE HERE
    raise NotImplementedError()','1f4704ce4024f71bd0674ded8d8e4efc','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('e280a114ba1f42588b5edc63c1c03a4c','scale_space_extrema-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("scale_space_extrema")','6278ccefae64894a8e83619bd1276fb5','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('754afeadbdb3436d86490bc8a8f36749','why_sigma_squared','markdown',0,'YOUR ANSWER HERE','7ecba857d19931484f7886461436a6a1','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('d773d0f36ea94ce4b0900e9b961cba73','dog_keypoints','code',0,'def difference_of_gaussians(image: np.ndarray, sigmas: np.ndarray) -> np.ndarray:
    """Layer i is the image blurred at sigmas[i + 1], minus the image blurred at sigmas[i].

    image : (H, W) floats.  sigmas : (S,), increasing.  Returns (S - 1, H, W).
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def stable_points(values: np.ndarray, H: np.ndarray, threshold: float, r: float) -> np.ndarray:
    """Which points pass both the contrast test and the curvature test. All are strict.

    values : (N,), D at each point.  H : (N, 2, 2), its Hessian there.  Returns (N,) booleans.

    >>> H = np.array([[[5, xy], [xy, 5]] for xy in (3, 4.5, 6, 3)])
    >>> stable_points(np.array([-0.2, -0.2, -0.2, -0.01]), H, 0.03, 10)
    array([ True, False, False, False])
    """
    # YOUR CODE HERE
    raise NotImplementedError()','8354cb8d1509dee1170dbe6c680ed5dc','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('b77cf871b4d44f70b47e4df0afb3b679','dog_keypoints-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("dog_keypoints")','3e44f671c00061d848445e7a75c07810','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('e1fedaa9a3174cd188dbb3f3cbaa10ba','orientation_histograms','code',0,'def image_gradients(image: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Central differences down the rows and along the columns.

    image : (rows, cols) floats.  Returns gy, gx : each (rows, cols).

    >>> gy, gx = image_gradients(np.array([[0.0, 0.25, 1.0]]))
    >>> print(gy, gx)
    [[0. 0. 0.]] [[0. 1. 0.]]
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def orientation_histograms(image: np.ndarray, cell: int, bins: int) -> np.ndarray:
    """The histogram of unsigned gradient angles in each cell of `cell` × `cell` pixels.

    image : (rows, cols) floats, of at least one cell.  Returns (rows // cell, cols // cell, bins).
    """
    # YOUR CODE HERE
    raise NotImplementedError()','1331f8106a914d61d8ffe02e69f90210','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('f8721378f96c494da9b59653e93a273c','orientation_histograms-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("orientation_histograms")','31e302977f86f9684e9688dbb4caca41','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('bc2c8246424c452fa8137a0a12cb5326','hog_blocks','code',0,'def hog_blocks(h: np.ndarray, block: int = 2) -> np.ndarray:
    """Every block of `block` × `block` cells, normalised, clipped at 0.2 and normalised again.

    h : (R, C, B) histograms, with R and C at least `block`.
    Returns (R - block + 1, C - block + 1, block * block * B).

    >>> hog_blocks(np.array([[[7.0, 1.0, 0.0]]]), 1).round(2)
    array([[[0.82, 0.58, 0.  ]]])
    """

    # YOUR CODE HERE
    raise NotImplementedError()','e7963a17b021a099a403c590ff098b59','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('653c06f8e8774bc194c2ae3f35004ebb','hog_blocks-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("hog_blocks")','215553f353edcf40e26d329a886c2b3f','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('c23da356cdb14137aced6af465bbee2b','why_hog_invariance','markdown',0,'YOUR ANSWER HERE','981509b20dd9440a631c9377882ad231','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('26f3527afe9b4b1d8c5e01707e4b2be4','sift_descriptor','code',0,'def turned_patch(image: np.ndarray, point: np.ndarray, spacing: float, angle: float) -> np.ndarray:
    """18 × 18 samples around the point, with the patch''s columns counted along `angle`.

    image : (rows, cols) floats.  point : (2,) row and col, not always whole.  Returns (18, 18).
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def direction_votes(patch: np.ndarray, bins: int) -> np.ndarray:
    """What each inner gradient of the patch gives to each bin, with no Gaussian weight yet.

    patch : (18, 18).  bins : at least 2.  Returns (16, 16, bins).

    >>> v, u = np.indices((18, 18))
    >>> slope = 1.5 * (u * np.cos(np.radians(-15)) + v * np.sin(np.radians(-15)))
    >>> direction_votes(slope, 8)[0, 0].round(2)
    array([2., 0., 0., 0., 0., 0., 0., 1.])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def dominant_orientation(patch: np.ndarray) -> float:
    """The centre of the fullest of 36 bins, in radians: at least 0 and less than 2π.

    patch : (18, 18).
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def patch_descriptor(patch: np.ndarray) -> np.ndarray:
    """The descriptor of a patch that has already been turned.

    patch : (18, 18).  Returns (128,): the (cell row, cell column, bin) array, flattened.
    """
    # YOUR CODE HERE
    raise NotImplementedError()','74c8a3036811f3e81924f19be087e089','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('d25f944074c743c399a5ab5769e722de','sift_descriptor-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("sift_descriptor")','b9c7c94e46ee09762655de9d4824e23c','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('30d236b2b7274f7eb172135829a90204','ratio_test_matches','code',0,'def ratio_test_matches(A: np.ndarray, B: np.ndarray, ratio: float = 0.8) -> np.ndarray:
    """The pairs (i, j) such that B[j] is the nearest to A[i], and clearly so: d₁ < ratio · d₂.

    A : (N, K) and B : (M, K) descriptors, floats.  ratio : at most 1.
    Returns (number of matches, 2) integers, by increasing i.

    >>> B = np.array([[0.0], [4.0], [10.0]])
    >>> ratio_test_matches(np.array([[9.0], [2.1], [1.0]]), B, 0.8)
    array([[0, 2],
           [2, 0]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()','4a4326f757a528bf3c6876b6c268acf5','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('915afa2394704b94b5d56a37888c7fd3','ratio_test_matches-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("ratio_test_matches")','526a0811a7680b293995b568111a71e3','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('2f3038e5ba3542f48c6eff30cf1ab8a3','sliding_window','code',0,'def part_scores(h: np.ndarray, w: np.ndarray) -> np.ndarray:
    """The score of the template w at each position of the features h.

    h : (R, C, D).  w : (r, c, D), with r ≤ R and c ≤ C.  Returns (R - r + 1, C - c + 1).

    >>> part_scores(np.array([[[1.0], [2.0], [0.0], [3.0]]]), np.array([[[2.0], [-1.0]]]))
    array([[ 0.,  4., -3.]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def scan_level(
    h: np.ndarray,
    templates: np.ndarray,
    biases: np.ndarray,
    cell: int,
    window: tuple[int, int],
    scale: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The box and the score of every window of one level, row by row.

    h : (R, C, D) features of the level.  templates : (T, r, c, D).  biases : (T,).
    window : (height, width) in pixels of the level.
    scale : (2,) the image''s height over the level''s, and its width over the level''s.
    Returns boxes : (N, 4) in pixels of the image, not rounded, and scores : (N,), the best of T.
    """
    # YOUR CODE HERE
    raise NotImplementedError()','5441fce7eabdcc693ca5cf3e12bc6fa4','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('79ec645548314645b08a2e7b21c8a0be','sliding_window-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("sliding_window")','f965de6bf97bb1b47d9234971d1d8ba8','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('87af910e29c248af92d66669d3898878','non_max_suppression','code',0,'def box_iou(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """The intersection over union of each box of A with each box of B.

    A : (N, 4), B : (M, 4), each row (top, left, bottom, right). N or M may be 0. Returns (N, M).

    >>> box_iou(np.array([[0, 0, 2, 4]]), np.array([[1, 2, 3, 6], [5, 5, 6, 6]])).round(3)
    array([[0.143, 0.   ]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def non_max_suppression(boxes: np.ndarray, scores: np.ndarray, threshold: float) -> np.ndarray:
    """The indices of the boxes to keep, from the highest score down.

    boxes : (N, 4), and N may be 0.  scores : (N,).  Returns (number kept,) integers.

    >>> row = np.array([[0, 0, 4, 4], [0, 2, 4, 6], [0, 4, 4, 8]])
    >>> non_max_suppression(row, np.array([0.9, 0.8, 0.7]), 0.3)
    array([0, 2])
    """
    # YOUR CODE HERE
    raise NotImplementedError()','a84268dc8c90dd2c9feda5adc4609574','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('67152f80a1324e5a84a58dee35859e8d','non_max_suppression-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("non_max_suppression")','c5d65b778190d0818a0fbc178c0bccc2','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('d550c470c855493488d4ab545ae6111e','average_precision','code',0,'def mark_hits(
    boxes: np.ndarray, scores: np.ndarray, truth: np.ndarray, threshold: float = 0.5
) -> np.ndarray:
    """Which detections of one image are hits, in the order in which they are given.

    boxes : (N, 4).  scores : (N,).  truth : (M, 4) true boxes.  Returns (N,) booleans.

    >>> boxes = np.array([[0, 0, 4, 4], [0, 0, 4, 5]])
    >>> mark_hits(boxes, np.array([0.2, 0.9]), np.array([[0, 0, 4, 4]]))
    array([False,  True])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def precision_recall(
    boxes: list[np.ndarray],
    scores: list[np.ndarray],
    truths: list[np.ndarray],
    threshold: float = 0.5,
) -> tuple[np.ndarray, np.ndarray]:
    """The precision and the recall of the best 1, 2, ..., D detections of all the images.

    Each list has one array for each image, as `mark_hits` takes them. There is at least one image.
    Returns precision : (D,), and recall : (D,), where D counts all the detections.
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def average_precision(
    boxes: list[np.ndarray],
    scores: list[np.ndarray],
    truths: list[np.ndarray],
    threshold: float = 0.5,
) -> float:
    """The average precision, from 0 to 1. The arguments are those of `precision_recall`.

    >>> truth = np.array([[0, 0, 1, 1], [2, 2, 3, 3], [4, 4, 5, 5], [6, 6, 7, 7]])
    >>> print(average_precision([truth[[0, 0, 1, 2]]], [np.array([4.0, 3, 2, 1])], [truth]))
    0.625
    """
    # YOUR CODE HERE
    raise NotImplementedError()','be3194a63c04162b560b145734d20bd9','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('3852448e029e40a8a6245463e943043b','average_precision-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("average_precision")','e107e03cb1a8d39dc17b8cb462c86eaf','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('7342c70211854be2b8e9b0d60c0d3ebb','why_suppress','markdown',0,'YOUR ANSWER HERE','d6c26313d2c51e44392fabd20a5dfac0','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('e116499dc8a646c382f4fb70aff1b31a','ransac_homography','code',0,'def apply_homography(H: np.ndarray, P: np.ndarray) -> np.ndarray:
    """Where H sends each point.

    H : (3, 3).  P : (N, 2) points (row, col).  Returns (N, 2).

    >>> apply_homography(np.array([[2.0, 0, 1], [0, 2, 0], [0, 1, 1]]), np.array([[3.0, 1.0]]))
    array([[3.5, 1. ]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def fit_homography(P: np.ndarray, Q: np.ndarray) -> np.ndarray:
    """The homography that sends the points P to the points Q, by least squares.

    P, Q : (N, 2), with N at least 4.  Returns H : (3, 3), with H[2, 2] = 1.
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def ransac_homography(
    P: np.ndarray, Q: np.ndarray, threshold: float, trials: int, rng: np.random.Generator
) -> tuple[np.ndarray | None, np.ndarray]:
    """The homography from P to Q that most matches agree on.

    P, Q : (N, 2), where P[i] was matched to Q[i], and N may be 0.  threshold : in pixels.
    Returns H : (3, 3), or None if there is no consensus, and inliers : (N,) booleans.
    """
    # YOUR CODE HERE
    raise NotImplementedError()','fcb723a38ca7113c9a3879de871b734b','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('c66e0e091d0e41719d3d427d1964f83b','ransac_homography-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("ransac_homography")','2da4880c44e6d5f5ea4e107c2b286443','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('53f09f77c2b4456d8d1b472d78b43268','dense_daisy','code',0,'def daisy_maps(image: np.ndarray, bins: int) -> np.ndarray:
    """The votes of each pixel for each direction, before any blur.

    image : (rows, cols) floats.  Returns (rows, cols, bins).

    >>> daisy_maps(np.array([[0.0, 1.0]]), 4)[0, 0].round(2)
    array([0.28, 1.  , 3.57, 1.  ])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def dense_daisy(
    image: np.ndarray, step: int, radius: int, rings: int, petals: int, bins: int
) -> np.ndarray:
    """A descriptor every `step` pixels.

    image : (rows, cols) floats, with room for at least one flower.
    Returns (described rows, described columns, (1 + rings * petals) * bins).
    """
    # YOUR CODE HERE
    raise NotImplementedError()','665aa4176377f5a8b0c1707c587e277a','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('32e434239a434981ae02e01cfacb56f9','dense_daisy-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("dense_daisy")','76ff346a9c39c360d98e09ca2f537382','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('2b645c17c9b344be829a1e3aa5639bda','log_polar','code',0,'def log_polar(
    image: np.ndarray, centre: tuple[float, float], r_min: float, r_max: float, shape: tuple
) -> np.ndarray:
    """Sample the image on rings around `centre`, which is (row, col).

    image : (H, W).  shape : (number of rings, number of angles).  Returns an array of that shape.

    >>> rows = np.indices((11, 11))[0] * 1.0  # each pixel holds its own row
    >>> log_polar(rows, (5, 5), 1, 4, (3, 4)).round(6)
    array([[5., 6., 5., 4.],
           [5., 7., 5., 3.],
           [5., 9., 5., 1.]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def fourier_descriptor(samples: np.ndarray) -> np.ndarray:
    """The Fourier moduli of the samples, each ring less its mean, scaled to norm 1 (or zeros).

    samples : (rings, angles).  Returns an array of the same shape.

    >>> fourier_descriptor(np.array([[4.0, 2, 3, 3]])).round(3)
    array([[0.   , 0.5  , 0.707, 0.5  ]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()','eadb7c9b8701e2ebcb298019ca55e6f4','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('8f2e8089fb534738b2d6a8f3604821c7','log_polar-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("log_polar")','a083e4e6e146bd95a9599445a9a256f3','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('cddf4672a1c647db9da6c088e237a421','zero_crossings','code',0,'def zero_crossings(response: np.ndarray, threshold: float) -> np.ndarray:
    """Mark the pixel nearer to zero in each steep change of sign, along the rows or the columns.

    response : (H, W).  threshold : at least 0.  Returns (H, W) booleans.

    >>> zero_crossings(np.array([[5, 1, -4, -0.2, 0.1]]), 1.0)
    array([[False,  True, False, False, False]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()','895dc73d61e4d90cfc422428265865ab','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('24727227c8da4e5b8bfb04e3c8113a6c','zero_crossings-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("zero_crossings")','96319c54426c53ea7eca65d77246e070','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('2ea4dcac0a7b40e4a194562510d7d7e6','integral_image','code',0,'def integral_image(image: np.ndarray) -> np.ndarray:
    """The table S in which S[r, c] is the sum of the pixels above row r and left of column c.

    image : (H, W) floats.  Returns (H + 1, W + 1).

    >>> integral_image(np.array([[1.0, 2, 3], [4, 5, 6]]))
    array([[ 0.,  0.,  0.,  0.],
           [ 0.,  1.,  3.,  6.],
           [ 0.,  5., 12., 21.]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def box_sums(S: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """The sum of the pixels in each box, from the integral image S. An empty box sums to 0.

    boxes : (N, 4) integers, each row (top, left, bottom, right).  Returns (N,).

    >>> box_sums(integral_image(np.array([[1.0, 2, 3], [4, 5, 6]])), np.array([[1, 1, 2, 3]]))
    array([11.])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def haar_features(S: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """The sum of the left half of each box minus the sum of its right half.

    boxes : (N, 4) integers, each box of even width.  Returns (N,).

    >>> haar_features(integral_image(np.array([[1.0, 2, 3], [4, 5, 6]])), np.array([[1, 1, 2, 3]]))
    array([-1.])
    """
    # YOUR CODE HERE
    raise NotImplementedError()','9da48d0ba007b916d3626be678d064b0','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('9a76f18440304687aecc99b677b76f19','integral_image-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("integral_image")','df34b30a48b81934473a3df5b1b8bd22','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('91bb5dbf73534050b9c36c3141ebeb6c','star_model','code',0,'def part_message(U: np.ndarray, anchor: np.ndarray, stiffness: float) -> np.ndarray:
    """For each place of the root, the best that this part can add to the score.

    U : (rows, cols) scores of the part.  anchor : (2,) integers, (row, col).  Returns (rows, cols).

    >>> part_message(np.array([[0.0, 0.0, 5.0, 0.0]]), np.array([0, 1]), 1.0)
    array([[4., 5., 4., 1.]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def best_arrangement(
    root: np.ndarray, parts: np.ndarray, anchors: np.ndarray, stiffness: float
) -> tuple[float, np.ndarray]:
    """The best total score, and the places that reach it.

    root : (rows, cols) scores U₀.  parts : (P, rows, cols) scores.  anchors : (P, 2) integers.
    Returns score : a number, and places : (P + 1, 2) integers, (row, col), with the root first.
    """
    # YOUR CODE HERE
    raise NotImplementedError()','af58fdb590aafef0d01306821572ec5f','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('8d2fd7e380134af48087a540d2fd35f5','star_model-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("star_model")','0ec5f15346dd66a82cac3cb646f7d59a','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('3929015eafe64e55adfd068779129a34','boundary_detector','code',0,'def half_disc_contrast(channel: np.ndarray, radius: int) -> np.ndarray:
    """At each pixel, the largest difference between the means of two half discs, over four cuts.

    channel : (H, W) floats.  radius : at least 1.  Returns (H, W).

    >>> print(half_disc_contrast(np.array([[0.0, 2, 0], [1, 0, 7], [0, 4, 0]]), 1)[1, 1])
    6.0
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def boundary_curve(
    strength: np.ndarray, truth: np.ndarray, thresholds: np.ndarray, tolerance: float
) -> tuple[np.ndarray, np.ndarray]:
    """The precision and the recall of the marks `strength >= t`, for each t of `thresholds`.

    strength : (H, W).  truth : (H, W) booleans, not all False.  Returns two (T,) arrays.

    >>> strength, truth = np.zeros((1, 10)), np.zeros((1, 10), dtype=bool)
    >>> strength[0, [2, 3, 6]], truth[0, [2, 9]] = 0.8, True
    >>> print(*np.round(boundary_curve(strength, truth, np.array([0.5, 0.9]), 1.0), 2))
    [0.67 1.  ] [0.5 0. ]
    """
    # YOUR CODE HERE
    raise NotImplementedError()','299ba6a0dcd9e92025fe860017e36908','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('0ee3e6495c7a4aed87547a0dae5d37f1','boundary_detector-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("boundary_detector")','d7a1e06f84de7f2725b0f05958031074','8e52bc1ba95642bca99c164555d9b20a');
INSERT INTO "source_cell" VALUES('13a21192382c4fefa607628f6139b47f','stratified_split','code',0,'def stratified_split(
    y: np.ndarray, share: float, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Send a random `share` of each class to training, and the rest to the test.

    y : (N,) integer labels.  share : between 0 and 1.
    Returns train and test : integer arrays that together hold each of 0, ..., N - 1 once.

    >>> y = np.array([5] * 10 + [8] * 4)
    >>> train, test = stratified_split(y, 0.7, np.random.default_rng(0))
    >>> print(np.sort(y[test]))
    [5 5 5 8]
    """
    # YOUR CODE HERE
    raise NotImplementedError()','104f2eaf7a76ca59b682210ef2b77fc2','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('bdc27740cc6b402a8936621f66fc726f','stratified_split-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("stratified_split")','50f1dd0843b84a8b3cbebf6a279ad506','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('5390c85f7b094def9d8ee442ad6c6ebf','eigenfaces','code',0,'def eigenfaces(X: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """The mean face, and the k directions in which the faces vary most, the strongest first.

    X : (N, K), one face in each row.  k : at most the rank of the centred X.
    Returns mean : (K,), and E : (k, K), whose rows have length 1.

    >>> mean, E = eigenfaces(np.array([[1.0, 0.0, 2.0], [3.0, 4.0, 6.0]]), 1)
    >>> print(mean, np.abs(3 * E).round(2))
    [2. 2. 4.] [[1. 2. 2.]]
    """
    # YOUR CODE HERE
    raise NotImplementedError()','bff933fe9fd1628156820b06324cb3e8','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('01f1b21b4ebe49aebe7fb73adf75e50d','eigenfaces-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("eigenfaces")','855e47a7da534c4d68e7862b3175a7af','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('e82aa1fb628f4f7687943e413e24f30b','face_space_distance','code',0,'def reconstruct_faces(X: np.ndarray, mean: np.ndarray, E: np.ndarray) -> np.ndarray:
    """The point of the face space that is nearest to each image.

    X : (N, K).  mean : (K,).  E : (k, K), with orthonormal rows.  Returns (N, K).

    >>> mean, E = np.array([2.0, 2.0, 4.0]), np.array([[1.0, 2.0, 2.0]]) / 3
    >>> reconstruct_faces(np.array([[5.0, 3.0, 6.0]]), mean, E)
    array([[3., 4., 6.]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def face_space_distance(X: np.ndarray, mean: np.ndarray, E: np.ndarray) -> np.ndarray:
    """The Euclidean distance from each image to its reconstruction. Returns (N,).

    >>> mean, E = np.array([2.0, 2.0, 4.0]), np.array([[1.0, 2.0, 2.0]]) / 3
    >>> face_space_distance(np.array([[5.0, 3.0, 6.0]]), mean, E).round(3)
    array([2.236])
    """
    # YOUR CODE HERE
    raise NotImplementedError()','1f63a4e455034e071f656b8610a362e3','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('251bbf63c4504de19041a5b6f7e3cb94','face_space_distance-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("face_space_distance")','8afddb3e57a90cf678c880f8b4f0c479','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('416fe7a9e65d4e4e8784f31bf9ea1fa1','analysis_faces','markdown',0,'YOUR ANSWER HERE','c35b49b55bc9ad3d80426d66e8640415','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('df862c2d6f5a45f497f21bddfec476ca','confusion_matrix','code',0,'def confusion_matrix(y: np.ndarray, predicted: np.ndarray, n_classes: int) -> np.ndarray:
    """M[i, j] counts the samples of true class i that were predicted as j.

    y, predicted : (N,) integers from 0 to n_classes - 1.  Returns (n_classes, n_classes).

    >>> confusion_matrix(np.array([0, 0, 1, 2]), np.array([0, 1, 1, 1]), 3)
    array([[1, 1, 0],
           [0, 1, 0],
           [0, 1, 0]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def wilson_interval(right: np.ndarray, n: np.ndarray | int) -> tuple[np.ndarray, np.ndarray]:
    """The 95% interval for an accuracy, after `right` successes in n > 0 trials.

    right, n : numbers, or arrays of one shape.  Returns low and high, each of that shape.

    >>> print(np.round(wilson_interval(10, 10), 2))
    [0.72 1.  ]
    """
    # YOUR CODE HERE
    raise NotImplementedError()','23928b14cd242052dc424d7e6a5e2d88','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('cdd3c25bcef446c8a88d45d3a40d36f9','confusion_matrix-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("confusion_matrix")','7eee20daa395a67fc342f118551c56dd','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('dad661ac74324b228f0b6940c04c8ab4','gist','code',0,'def gist(images: np.ndarray, bank: list[np.ndarray], grid: int) -> np.ndarray:
    """The mean envelope of each kernel''s response, in each cell of a grid.

    images : (N, rows, cols), where rows and cols are multiples of grid.
    bank : F complex Gabor kernels, each square and of odd size.  Returns (N, F × grid × grid).

    >>> image = np.array([[1.0, -3.0, 0.0, 0.0], [4.0, 4.0, 0.0, 2.0]])
    >>> gist(image[None], [np.ones((1, 1), complex)], 2)
    array([[2., 0., 4., 1.]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()','e7f60dc5e4ab601d6b08d63aba5093c8','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('3ae86b24cd1e4d2aa6969cfed25cc320','gist-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("gist")','3bd1bd9f24fccc54a6bef3b7b6209d3a','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('2bf1a8f5ccd648ae9e1bbe7be1ec2eb2','learn_vocabulary','code',0,'def learn_vocabulary(patches: np.ndarray, start: np.ndarray, rounds: int) -> np.ndarray:
    """The words after some rounds of assigning the patches and updating the words.

    patches : (N, D).  start : (k, D) first words, of any length but 0.  rounds : at least 1.
    Returns (k, D), with rows of length 1, in the order of `start`.

    >>> learn_vocabulary(np.array([[5.0, 0.0], [4.0, 3.0], [0.0, 5.0]]), np.eye(2), 1).round(2)
    array([[0.95, 0.32],
           [0.  , 1.  ]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()','745bcb6afb9f57f75b04a1a5d0035170','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('1613e2b663f0471690213b6cff93abff','learn_vocabulary-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("learn_vocabulary")','bc3a81eafa57a0a8f87fc9ab2ae4ea33','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('765d21b578be4649b90c23979fe5d3b4','bag_of_words','code',0,'def bag_of_words(patches: np.ndarray, words: np.ndarray, grid: int) -> np.ndarray:
    """For each image, the share of its votes that goes to each word in each cell of a grid.

    patches : (N, rows, cols, D), the patch at each place; rows and cols are multiples of grid.
    words : (k, D), of length 1.  Returns (N, grid × grid × k).

    >>> patches = np.array([[[[5.0, 0.0], [4.0, 3.0]], [[0.0, 5.0], [0.0, 0.0]]]])
    >>> bag_of_words(patches, np.eye(2), 1).round(2)
    array([[0.67, 0.33]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()','942ee8010a0f22b2c2d1115d4dde5b85','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('af3011ecb8cc479b89fdfb8fb55fe4b3','bag_of_words-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("bag_of_words")','c65f38d610b231a1d1d801c61b0b2033','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('408d4bf8c2594cda8f485a2c6ebbbde5','chi_squared_kernel','code',0,'def chi_squared_kernel(H: np.ndarray, Z: np.ndarray, gamma: float) -> np.ndarray:
    """exp(-gamma χ²) between each row of H and each row of Z.

    H : (N, K) and Z : (M, K), with no negative entry.  gamma > 0.  Returns (N, M).

    >>> chi_squared_kernel(np.array([[0.5, 0.5, 0.0]]), np.array([[1.0, 0.0, 0.0]]), 3.0).round(3)
    array([[0.135]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()','f0ea186adfeb4de5bb9c738d5f329445','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('650f9a2afd424909a0c34ca571af9116','chi_squared_kernel-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("chi_squared_kernel")','47a8792a57e88cdad9e44a0eb1340209','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('0b0903f581a043e6a28dadb5d64d4fda','select_and_predict','code',0,'def select_and_predict(
    featurise: Callable,
    classify: Callable,
    settings: list,
    X: np.ndarray,
    y: np.ndarray,
    folds: list[np.ndarray],
    X_new: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Choose a setting by cross-validating the whole pipeline, then predict X_new with it.

    settings : S of them.  X : (N, ...).  y : (N,) labels.  X_new : (M, ...).
    folds : index arrays that together hold each of 0, ..., N - 1 once, as from k_folds.
    Returns errors : (S,) from 0 to 1, and predicted : (M,) labels.
    """
    # YOUR CODE HERE
    raise NotImplementedError()','3da010c247c780072467968a1fcdf69e','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('f26fb64934894b4db825d74cab2361c4','select_and_predict-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("select_and_predict")','3802a40cc5a7ed34efdce16732b660da','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('7653a8cf373c4bb6ab1e5f935fa58863','analysis_features','markdown',0,'YOUR ANSWER HERE','d0a044eb4c3a6c52327d70765486dcd9','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('b286d639fe114993b42c5c51c41bf27d','score_matches','code',0,'def score_matches(
    P: np.ndarray, Q: np.ndarray, disparity: np.ndarray, tolerance: float
) -> np.ndarray:
    """+1 for each right match, -1 for each wrong one, and 0 where the disparity is NaN.

    P, Q : (N, 2) floats, (row, col) in the left and the right view. N may be 0.
    disparity : (rows, cols), of the left view, in which all of P lies.  Returns (N,).

    >>> P, Q = np.array([[1.2, 6.7]]), np.array([[1.8, 3.5]])
    >>> score_matches(P, Q, np.full((3, 9), 4.0), 2.0)
    array([1])
    """
    # YOUR CODE HERE
    raise NotImplementedError()','a9e0e6c4e5c56cc5286f46ded3b37822','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('e2f91216993e4caeb6ae72b78b69f2ed','score_matches-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("score_matches")','77b2a22b83131971f0abd6c132027525','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('8c860fdca52b4ef087a31b143acc19b1','blend_mosaic','code',0,'def feather_weights(mask: np.ndarray) -> np.ndarray:
    """The distance, in pixels, to the nearest pixel that is outside the mask or beyond the canvas.

    mask : (rows, cols) booleans.  Returns (rows, cols), which is 0 outside the mask.

    >>> feather_weights(np.tile(np.arange(7) <= 4, (9, 1)))[4]
    array([1., 2., 3., 2., 1., 0., 0.])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def blend_mosaic(layers: np.ndarray, masks: np.ndarray) -> np.ndarray:
    """The mean of the layers under their feather weights, and 0 where there is none.

    layers : (V, rows, cols) floats.  masks : (V, rows, cols) booleans.  Returns (rows, cols).

    >>> masks = np.tile([[np.arange(7) <= 4], [np.arange(7) >= 2]], (1, 9, 1))
    >>> blend_mosaic(masks * [[[0.2]], [[0.6]]], masks)[4]
    array([0.2, 0.2, 0.3, 0.4, 0.5, 0.6, 0.6])
    """
    # YOUR CODE HERE
    raise NotImplementedError()','8f9217dee00f4c1b4ae1aa80601504c7','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('3d19d4103abb4c2ca2980285e8cb4072','blend_mosaic-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("blend_mosaic")','9781ff812ca82ada67214e5bb454d1c8','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('9df251e2555343aa82bb479750e4936e','analysis_matching','markdown',0,'YOUR ANSWER HERE','10469ea653511d1227f5cb68d0f377ac','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('a6f6cc44158e47c88f1f8b7406a5022f','label_windows','code',0,'def label_windows(overlaps: np.ndarray, low: float, high: float) -> np.ndarray:
    """+1 for a positive window, -1 for a negative one, and 0 for one that is left out.

    overlaps : (N, M) the IoU of each window with each object. N ≥ 1, and M may be 0.
    0 < low ≤ high.  Returns (N,) integers.

    >>> label_windows(np.array([[0.8, 0], [0.5, 0.1], [0, 0.4], [0.2, 0.1]]), 0.3, 0.7)
    array([ 1,  0,  1, -1])
    """
    # YOUR CODE HERE
    raise NotImplementedError()','ddd794e882f4be8cce5d58a7ca41aca4','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('eb816f8271fe4e8abd116ff41bd5a9ab','label_windows-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("label_windows")','fb5806d1dad862af3191fac64894efe3','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('ca36c8b03f5a4d23a228560fd6ee2182','sample_negatives','code',0,'def sample_negatives(
    labels: np.ndarray, groups: np.ndarray, per_group: int, rng: np.random.Generator
) -> np.ndarray:
    """The indices of `per_group` random windows of label -1 from each group.

    labels : (N,) of -1, 0 and +1.  groups : (N,) any integers.  Returns (number drawn,) integers.

    >>> labels, groups = np.array([-1, -1, -1, 0, -1, 1]), np.array([7, 7, 7, 2, 2, 2])
    >>> np.sort(groups[sample_negatives(labels, groups, 2, np.random.default_rng(0))])
    array([2, 7, 7])
    """
    # YOUR CODE HERE
    raise NotImplementedError()','215ea3048970715981d3b94f96989b61','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('5f8b3776ec93408d821bbe252d204d9d','sample_negatives-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("sample_negatives")','075abb1211311a4c3a877b5357ef3a02','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('f10bf8dbe08f4f6eb954a693a0283e53','false_alarms_at_recall','code',0,'def false_alarms_at_recall(
    hits: np.ndarray, scores: np.ndarray, objects: int, recall: float
) -> float:
    """The fewest false alarms of any threshold that finds at least this share of the objects.

    hits : (D,) booleans.  scores : (D,).  objects : at least 1.  recall : above 0, at most 1.

    >>> hits, scores = np.array([True, False, True, False, True]), np.array([9.0, 7, 5, 5, 2])
    >>> [float(false_alarms_at_recall(hits, scores, 4, r)) for r in (0.25, 0.5, 1)]
    [0.0, 2.0, inf]
    """
    # YOUR CODE HERE
    raise NotImplementedError()','9a9d37789b60b72f8ba3608c4b538b69','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('2ad406bfc55d4ae1972dfe3298a26822','false_alarms_at_recall-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("false_alarms_at_recall")','e4009292dac02aaa0b8cb6c74a50b47a','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('3497cdbd8de1448380628809df0afe42','hard_negative_mining','code',0,'def hardest_negatives(scores: np.ndarray, cache: np.ndarray, limit: int) -> np.ndarray:
    """The indices of at most `limit` hard negatives that are not in the cache, hardest first.

    scores : (N,) of the pool.  cache : indices into the pool.  Returns integers, possibly none.

    >>> hardest_negatives(np.array([0.4, -1.3, -0.2, 0.9, -0.7]), np.array([3]), 2)
    array([0, 2])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def train_with_mining(
    positives: np.ndarray, pool: np.ndarray, cache: np.ndarray, C: float, limit: int, rounds: int
) -> tuple[np.ndarray, float, np.ndarray]:
    """An SVM after at most `rounds` rounds of mining, each of which adds at most `limit` negatives.

    positives : (P, K).  pool : (N, K) negatives.  cache : the indices in the pool to start from.
    Returns w : (K,), b : a number, and cache : the indices at the end, in any order.
    """
    # YOUR CODE HERE
    raise NotImplementedError()','3131411bd158989ac9051839ad00ddb6','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('d6889d68fc124a4dacf64eaf224bf02b','hard_negative_mining-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("hard_negative_mining")','c42429bd0705e8e842fce788028dcad3','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('fe0848b2794a47ebbfde74f9d1c2dde8','exemplar_svms','code',0,'def exemplar_svms(
    exemplars: np.ndarray, negatives: np.ndarray, C_positive: float, C_negative: float
) -> tuple[np.ndarray, np.ndarray]:
    """One SVM for each exemplar, against all the negatives.

    exemplars : (E, K).  negatives : (N, K).  Returns W : (E, K), and b : (E,).

    >>> W, b = exemplar_svms(np.array([[1.0]]), np.array([[-1.0]]), 1.0, 1.0)
    >>> print(W.round(2), abs(b).round(2))
    [[0.67]] [0.]
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def calibrate_templates(
    W: np.ndarray, b: np.ndarray, background: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Templates and biases whose scores on the background each have mean 0 and variance 1.

    W : (E, K).  b : (E,).  background : (N, K).  Returns new arrays, W : (E, K), and b : (E,).

    >>> W, b = calibrate_templates(np.array([[2 / 3]]), np.zeros(1), np.array([[-3.0], [0.0]]))
    >>> print(W.round(2), b.round(2))
    [[0.67]] [1.]
    """
    # YOUR CODE HERE
    raise NotImplementedError()','e5de4c13e41180e8da56c4ea5a9278db','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('c695fd5acdd247ab9c4d3045d3bc2774','exemplar_svms-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("exemplar_svms")','3ce5874b633826120a157471238eebaa','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('d2b9eb8f5d1748248ecc4b5f32c8d016','analysis_detection','markdown',0,'YOUR ANSWER HERE','c7380d5717abff3ee19fb21a16bade88','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('b126579b59db4deaad81d3a41ca6e70b','challenge','code',0,'def find_objects(
    train_images: list[np.ndarray], train_boxes: list[np.ndarray], test_images: list[np.ndarray]
) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Learn from the training images, and find the same kind of object in the test images.

    train_images, test_images : lists of (rows, cols, 3) uint8 images, RGB, of different sizes.
    train_boxes : for each training image, (N, 4) boxes (top, left, bottom, right). N may be 0.
    Returns two lists, with one array for each test image: boxes (M, 4) in the image''s own pixels,
    and scores (M,), higher for surer. M may be 0. Scores are compared across images.
    """
    # YOUR CODE HERE
    raise NotImplementedError()','dc041fbfb2199dcfa0299ce4c5320b15','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('8d8c6e9ad4814af18d578e42335e25c0','challenge-check','code',1,'### BEGIN HIDDEN TESTS
from autograder.in_kernel import check
### END HIDDEN TESTS
check("challenge")','f0060edec144b1b1a480642a64169b7a','17c2a32d0596474db4501f26b8e6dacb');
INSERT INTO "source_cell" VALUES('bdca48f555a54adeb983ece4734a42f6','analysis_challenge','markdown',0,'YOUR ANSWER HERE','5c2bc3ec692437750e7e33e0c50c4ec5','17c2a32d0596474db4501f26b8e6dacb');
CREATE TABLE student (
	id VARCHAR(128) NOT NULL, 
	first_name VARCHAR(128), 
	last_name VARCHAR(128), 
	email VARCHAR(128), 
	lms_user_id VARCHAR(128), 
	PRIMARY KEY (id)
);
INSERT INTO "student" VALUES('01','Élève','Late','s01@school.test',NULL);
INSERT INTO "student" VALUES('02','Élève Extended','Before','s02@school.test',NULL);
INSERT INTO "student" VALUES('03','Élève Extended','After','s03@school.test',NULL);
INSERT INTO "student" VALUES('04','Élève','Waived','s04@school.test',NULL);
INSERT INTO "student" VALUES('05','Élève','Formgrader','s05@school.test',NULL);
INSERT INTO "student" VALUES('06','Élève','Unreadable','s06@school.test',NULL);
INSERT INTO "student" VALUES('07','Élève','Still To Come','s07@school.test',NULL);
CREATE TABLE submitted_assignment (
	id VARCHAR(32) NOT NULL, 
	assignment_id VARCHAR(32), 
	student_id VARCHAR(128), 
	timestamp DATETIME, 
	extension DATETIME, 
	PRIMARY KEY (id), 
	UNIQUE (assignment_id, student_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignment (id), 
	FOREIGN KEY(student_id) REFERENCES student (id)
);
INSERT INTO "submitted_assignment" VALUES('cea4aac6843c40ab8f93e6b85d2c8b4e','7d9d9b4725504c57b2eede34948727c7','01','2027-10-17 06:00:00.000000',NULL);
INSERT INTO "submitted_assignment" VALUES('e798f73e100640c78b0f156cd6b1a3e3','7d9d9b4725504c57b2eede34948727c7','02','2027-10-18 06:00:00.000000','1970-01-04 00:00:00.000000');
INSERT INTO "submitted_assignment" VALUES('a4752df323be468aac49b35360cddf4d','7d9d9b4725504c57b2eede34948727c7','03','2027-10-18 06:00:00.000000','1970-01-02 12:01:00.000000');
INSERT INTO "submitted_assignment" VALUES('c705514fa6724bd19a48bc7229704687','7d9d9b4725504c57b2eede34948727c7','04','2027-10-25 06:00:00.000000','2942-03-19 02:01:00.000000');
INSERT INTO "submitted_assignment" VALUES('8dcff5857a354620a68eb9b74c21cf11','7d9d9b4725504c57b2eede34948727c7','05','2027-10-18 06:00:00.000000','1970-01-02 00:00:00.000000');
INSERT INTO "submitted_assignment" VALUES('c6bc1f4d60f54a3b8e29716b8888f3c3','7d9d9b4725504c57b2eede34948727c7','06','2027-10-11 06:00:00.000000',NULL);
INSERT INTO "submitted_assignment" VALUES('217f62ccec2c420ab55e536919943e86','1ecbc9ae1124474db3d1c1bc87bebf40','01','2027-11-03 10:00:00.000000',NULL);
INSERT INTO "submitted_assignment" VALUES('d6dc7f2241334030a390cedbf6a2683b','1ecbc9ae1124474db3d1c1bc87bebf40','02','2027-11-03 10:00:00.000000','1970-01-03 00:00:00.000000');
CREATE TABLE submitted_notebook (
	id VARCHAR(32) NOT NULL, 
	assignment_id VARCHAR(32), 
	notebook_id VARCHAR(32), 
	flagged BOOLEAN, 
	late_submission_penalty FLOAT, 
	PRIMARY KEY (id), 
	UNIQUE (notebook_id, assignment_id), 
	FOREIGN KEY(assignment_id) REFERENCES submitted_assignment (id), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "submitted_notebook" VALUES('4241d7e9c832441fb25c0bfade637e9f','cea4aac6843c40ab8f93e6b85d2c8b4e','35d12c4a16e84832a3a317bbd7bca919',0,8.4);
INSERT INTO "submitted_notebook" VALUES('be1601ad55b341a5aac4b62fc1184f8a','e798f73e100640c78b0f156cd6b1a3e3','35d12c4a16e84832a3a317bbd7bca919',0,NULL);
INSERT INTO "submitted_notebook" VALUES('f5a473baee814eacab5a01cb117d425e','a4752df323be468aac49b35360cddf4d','35d12c4a16e84832a3a317bbd7bca919',0,4.2);
INSERT INTO "submitted_notebook" VALUES('4a5cb721537b4f35b2b307b1f8adbf9e','c705514fa6724bd19a48bc7229704687','35d12c4a16e84832a3a317bbd7bca919',0,NULL);
INSERT INTO "submitted_notebook" VALUES('3985dfb85327406c89cf494890280e6d','8dcff5857a354620a68eb9b74c21cf11','35d12c4a16e84832a3a317bbd7bca919',0,6.0);
INSERT INTO "submitted_notebook" VALUES('ef4bfc87644844ab92b9cd40cb4ddc82','c6bc1f4d60f54a3b8e29716b8888f3c3','35d12c4a16e84832a3a317bbd7bca919',1,NULL);
INSERT INTO "submitted_notebook" VALUES('e9d9a7a3c5a045a6a5868666405d1c8f','217f62ccec2c420ab55e536919943e86','52ed9b9a2e314f4d8cb3ec35a58c540a',0,7.6000000000000005329e+00);
INSERT INTO "submitted_notebook" VALUES('e0f0e1f5ac1c416799164e1eb56d3c7e','d6dc7f2241334030a390cedbf6a2683b','52ed9b9a2e314f4d8cb3ec35a58c540a',0,NULL);
CREATE TABLE task_cells (
	id VARCHAR(32) NOT NULL, 
	max_score FLOAT NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
CREATE INDEX mva_grade ON grade (notebook_id);
CREATE INDEX mva_comment ON comment (notebook_id);
CREATE INDEX mva_submitted_notebook ON submitted_notebook (assignment_id);
COMMIT;
